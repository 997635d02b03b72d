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
import dev.tdlens.compiler.isel.reach.Immediates;
import dev.tdlens.compiler.isel.reach.Shapes;
import dev.tdlens.compiler.machine.Atom;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.OperandPairing;
import dev.tdlens.compiler.machine.SdNode;
import dev.tdlens.compiler.machine.Symbol;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.StringValue;
import java.util.List;
import java.util.function.Consumer;

/** {@code operand-kind-mismatch}. */
public final class OperandKindMismatch implements Rule {
  private static final RulePage PAGE =
      new RulePage(
          "operand-kind-mismatch",
          Group.WRONG_CODE,
          Severity.WARNING,
          true,
          "A result passes a constant where the instruction takes a register, or the reverse.",
          """
          `llvm-tblgen` compares only the value types of what a result passes and of the operand that
          receives it. So a constant can end up in a register operand, where it is printed and encoded
          as the number of some register, or a register in an immediate operand. Load the constant with
          an instruction of its own, or use the form of the instruction that takes an immediate.

          An operand counts as a register or an immediate only if its `OperandType` says so. Pseudos
          are left out, since the code that expands them may accept both. It is `info` for an operation on
          constants alone, which is folded before selection.
          """,
          Example.of(
              """
          def : Pat<(i32 (add GPR:$a, 1)), (ADD $a, 1)>;
          """),
          Example.of(
              """
          def : Pat<(i32 (add GPR:$a, 1)), (ADDI $a, 1)>;
          """));

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public void plan(RulePlan plan) {
    plan.eachEntry(this::check);
  }

  private void check(PatternEntry entry, RuleContext backend, Consumer<Diagnostic> report) {
    for (PatternNode node : Trees.instructionsIn(entry.result())) {
      Instruction instruction = Trees.instructionOf(node);
      if (instruction.is("isPseudo") || instruction.is("usesCustomInserter")) {
        continue;
      }
      OperandPairing pairing = node.pairWith(instruction);
      while (pairing.next()) {
        if (!pairing.hasChild()) {
          continue;
        }
        PatternNode value = node.child(pairing.child());
        Def operand = pairing.firstPart().def();
        boolean register = operand.isA("RegisterClass") || isOfType(operand, "OPERAND_REGISTER");
        if (register
            ? isConstant(value, entry)
            : isOfType(operand, "OPERAND_IMMEDIATE") && isRegister(value, entry)) {
          String message =
              "The result passes the %s %s where '%s' takes %s (its operand $%s, of '%s'). %s"
                  .formatted(
                      register ? "constant" : "register",
                      value.name() == null ? value : "$" + value.name(),
                      instruction.name(),
                      register ? "a register" : "an immediate",
                      pairing.operand().name(),
                      operand.name(),
                      register
                          ? "Load the constant first, or use a form that takes an immediate."
                          : "Match a constant there, or use a form that takes a register.");
          report.accept(
              Diagnostic.of(
                      PAGE.code(),
                      isFolded(entry.source()) ? Severity.INFO : Severity.WARNING,
                      message,
                      PatternPlaces.of(entry.def(), value.span()))
                  .withRelated("the operand", pairing.operand().span()));
        }
      }
    }
  }

  private static boolean isFolded(PatternNode source) {
    return source.childCount() > 0
        && source.symbol() instanceof SdNode node
        && node.opcode().isGeneric()
        && source.children().stream().allMatch(Immediates::isConstant);
  }

  private static boolean isOfType(Def operand, String kind) {
    return operand.find("OperandType") instanceof StringValue type && type.value().equals(kind);
  }

  private static boolean isConstant(PatternNode value, PatternEntry entry) {
    List<PatternNode> path = sourceOf(value, entry);
    return path.isEmpty()
        ? value.symbol() instanceof Symbol.Literal
        : Shapes.isImmediate(path.get(path.size() - 1));
  }

  /** A leaf takes any node, and below a target's node or an intrinsic that may be an immediate. */
  private static boolean isRegister(PatternNode value, PatternEntry entry) {
    List<PatternNode> path = sourceOf(value, entry);
    if (path.size() < 2) {
      return value.symbol() instanceof Instruction;
    }
    return path.get(path.size() - 1).symbol() instanceof Atom leaf
        && leaf.kind() == Atom.Kind.REGISTER_CLASS
        && path.get(path.size() - 2).symbol() instanceof SdNode parent
        && parent.opcode().isGeneric()
        && !parent.opcode().isIntrinsic();
  }

  /** The way to the source's node that a result passes on unchanged. */
  private static List<PatternNode> sourceOf(PatternNode value, PatternEntry entry) {
    String name = value.name();
    return name == null || value.childCount() > 0 ? List.of() : Trees.pathTo(name, entry.source());
  }
}
