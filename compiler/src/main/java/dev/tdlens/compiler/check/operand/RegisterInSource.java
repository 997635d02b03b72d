package dev.tdlens.compiler.check.operand;

import dev.tdlens.compiler.check.isel.Trees;
import dev.tdlens.compiler.check.rule.PatternPlaces;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Example;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.isel.reach.Shapes;
import dev.tdlens.compiler.machine.Atom;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.SdNode;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.machine.register.Register;
import dev.tdlens.compiler.record.BitValue;
import dev.tdlens.compiler.record.Def;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** {@code register-in-source}. */
public final class RegisterInSource implements Rule {
  private static final RulePage PAGE =
      new RulePage(
          "register-in-source",
          Group.WRONG_CODE,
          Severity.WARNING,
          true,
          "A physical register in a source looks like a test, but any value matches it.",
          """
          A register in a source tests nothing. Whatever value stands there matches, and is copied into
          that register before the instruction. That is right for an implicit input, such as the
          accumulator of a multiplication. It is wrong if the result never reads the register, since the
          value is then lost, and if the register is constant. Match the constant or the node that you
          mean, or leave the instruction without a pattern.

          It is `info` where the register is part of an address, as in a push: any address of that
          shape is selected, and its base overwrites the register. Sources with a node of the target are
          left out, since the C++ that builds them may always supply that register.
          """,
          Example.of(
              """
          def : Pat<(i32 (sub R0, GPR:$a)), (INC $a, 0)>;
          """),
          Example.of(
              """
          def : Pat<(i32 (sub 0, GPR:$a)), (INC $a, 0)>;
          """));

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public boolean needsSelectionDag() {
    return true;
  }

  @Override
  public void plan(RulePlan plan) {
    plan.eachEntry(this::check);
  }

  private void check(PatternEntry entry, RuleContext backend, Consumer<Diagnostic> report) {
    Trees.eachEdge(
        entry.source(),
        (parent, child) -> {
          if (child.symbol() instanceof Atom leaf
              && leaf.kind() == Atom.Kind.REGISTER
              && isChosenByIr(entry.source())) {
            judge(leaf.def(), child, entry).ifPresent(report);
          }
        });
  }

  /** The C++ that builds a tree with a target's node may always give it that very register. */
  private static boolean isChosenByIr(PatternNode tree) {
    return !(tree.symbol() instanceof SdNode node && !node.opcode().isGeneric())
        && tree.children().stream().allMatch(RegisterInSource::isChosenByIr);
  }

  private static Optional<Diagnostic> judge(Def register, PatternNode leaf, PatternEntry entry) {
    Severity severity = Severity.WARNING;
    String outcome;
    if (register.find("isConstant") == BitValue.ONE) {
      outcome = "is lost, since that register is constant";
    } else if (!reads(entry.result(), register, leaf.name())) {
      outcome = "is lost, since the result does not read that register";
    } else if (isInAddress(entry.source(), leaf)) {
      outcome = "overwrites it";
      severity = Severity.INFO;
    } else {
      return Optional.empty();
    }
    String message =
        "'%s' is not tested here. Any value matches, is copied into %1$s, and %s. Match the constant or the node that you mean."
            .formatted(register.name(), outcome);
    return Optional.of(
        Diagnostic.of(PAGE.code(), severity, message, PatternPlaces.of(entry.def(), leaf.span())));
  }

  private static boolean reads(PatternNode result, Def register, @Nullable String name) {
    if (result.symbol() instanceof Instruction instruction) {
      if (instruction.is("usesCustomInserter")
          || instruction.def().defs("Uses").stream().anyMatch(used -> overlap(used, register))) {
        return true;
      }
    } else if (result.symbol() instanceof Atom atom && atom.kind() == Atom.Kind.REGISTER) {
      return overlap(atom.def(), register);
    }
    return (name != null && name.equals(result.name()))
        || result.children().stream().anyMatch(child -> reads(child, register, name));
  }

  private static boolean overlap(Def one, Def other) {
    return Register.holds(one, other) || Register.holds(other, one);
  }

  private static boolean isInAddress(PatternNode node, PatternNode leaf) {
    int address = Shapes.hasOpcode(node, Isd.LOAD) ? 0 : Shapes.hasOpcode(node, Isd.STORE) ? 1 : -1;
    return (address >= 0 && node.child(address).children().contains(leaf))
        || node.children().stream().anyMatch(child -> isInAddress(child, leaf));
  }
}
