package dev.tdlens.compiler.check.expansion;

import dev.tdlens.compiler.check.rule.FindingLog;
import dev.tdlens.compiler.check.rule.Phrases;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.diagnostic.BackEnd;
import dev.tdlens.compiler.isel.pattern.BackendQuestions;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.OperandType;
import dev.tdlens.compiler.record.BitsValue;
import dev.tdlens.compiler.record.DagValue;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.IntValue;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.compiler.release.GeneratorTrait;
import dev.tdlens.grammar.text.Span;
import java.util.List;
import java.util.Objects;

/** {@code bad-expansion}. */
public final class BadExpansion implements Rule {
  private static final RulePage PAGE =
      RulePage.ofError(
          "bad-expansion",
          Group.BUILD_ERRORS,
          "A `PseudoInstExpansion` does not fit the instruction that it names.",
          """
          The expansion names a real instruction, and gives one argument for each of its outputs and inputs,
          tied ones included. An argument is a register, a number, or `Type:$name`. There the type is that of
          the real instruction's operand, and the name that of one of the pseudo's.
          """,
          "def COPYI : Inst<(outs GPR:$d), (ins GPR:$a), \"\">, PseudoInstExpansion<(ADDI GPR:$d, GPR:$a)>;\n",
          "def COPYI : Inst<(outs GPR:$d), (ins GPR:$a), \"\">, PseudoInstExpansion<(ADDI GPR:$d, GPR:$a, 0)>;\n");

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public List<BackEnd> backEnds() {
    return List.of(BackEnd.PSEUDO_LOWERING);
  }

  @Override
  public void plan(RulePlan plan) {
    plan.each(BackendQuestions.DEFS_OF_CLASS.about("PseudoInstExpansion"), this::check);
  }

  private void check(Def def, RuleContext backend, FindingLog log) {
    if (def.isA("Instruction") && backend.symbol(def) instanceof Instruction pseudo) {
      new Expansion(pseudo, backend, log).check(def.dag("ResultInst"));
    }
  }

  private record Expansion(Instruction pseudo, RuleContext backend, FindingLog log) {
    void check(DagValue dag) {
      if (!(dag.operator() instanceof Def result && result.isA("Instruction"))) {
        report(
            "An expansion starts with an instruction, and " + dag.operator() + " is none.",
            dag.span());
        return;
      }
      if (result.bit("isPseudo") || result.bit("isCodeGenOnly")) {
        String message =
            "'%s' is marked %s, but an expansion must give a real instruction. Name the one that it stands"
                + " for.";
        String flag = result.bit("isPseudo") ? "isPseudo" : "isCodeGenOnly";
        report(message.formatted(result.label(), flag), dag.span());
      } else if (backend.symbol(result) instanceof Instruction real) {
        checkOperands(dag, real);
      }
    }

    private void checkOperands(DagValue dag, Instruction real) {
      if (dag.size() != real.operands().size()) {
        List<Slot> slots = real.operands().stream().map(Slot::of).toList();
        report(Slot.miscount(real, slots, dag), dag.span());
        return;
      }
      for (int i = 0; i < dag.size(); i++) {
        OperandType type = real.operands().get(i).type();
        if (!(dag.argument(i) instanceof DagValue parts)) {
          checkArgument(dag, i, type.def(), type.width());
        } else if (!backend.release().has(GeneratorTrait.EXPANSIONS_BY_PART)) {
          return;
        } else if (parts.size() != type.parts().size() || type.parts().isEmpty()) {
          String message =
              "'%s' has %s, but %d are given here."
                  .formatted(
                      type.def().label(), Phrases.count(type.parts().size(), "part"), parts.size());
          report(message, parts.span());
        } else {
          for (int part = 0; part < parts.size(); part++) {
            checkArgument(parts, part, type.parts().get(part).type().def(), 1);
          }
        }
      }
    }

    private void checkArgument(DagValue dag, int index, Def wanted, int width) {
      Value argument = dag.argument(index);
      String name = Objects.requireNonNullElse(dag.argumentName(index), "");
      Span place = dag.argumentSpan(index);
      if (argument instanceof IntValue || argument instanceof BitsValue || Slot.isFixed(argument)) {
        return;
      }
      Instruction.Operand source = pseudo.operandNamed(name);
      if (argument != wanted) {
        String message =
            "The real instruction's operand is a '%s', so write %s:$%s here, whatever type the pseudo gives"
                + " it.";
        report(
            message.formatted(wanted.label(), wanted.label(), name.isEmpty() ? "name" : name),
            place);
      } else if (source == null) {
        List<String> own = pseudo.operands().stream().map(each -> "$" + each.name()).toList();
        String lack =
            name.isEmpty() ? "This argument needs a name." : "The pseudo has no $" + name + ".";
        String choice =
            own.isEmpty() ? " It has no operands." : " It has " + String.join(", ", own) + ".";
        report(lack + choice, place);
      } else if (source.type().width() != width
          && backend.release().has(GeneratorTrait.EXPANSIONS_BY_PART)) {
        String message =
            "The pseudo's $%s takes up %s, and the real instruction's operand %d."
                .formatted(name, Phrases.count(source.type().width(), "machine operand"), width);
        report(message, place);
      }
    }

    private void report(String message, Span place) {
      Def def = pseudo.def();
      log.add(
          PAGE.finding(message, place)
              .withRelated("in the expansion of '" + def.label() + "'", def.span()),
          def);
    }
  }
}
