package dev.tdlens.compiler.check.rule;

import dev.tdlens.compiler.check.Backend;
import dev.tdlens.compiler.check.EntryRule;
import dev.tdlens.compiler.check.RulePage;
import dev.tdlens.compiler.check.RulePage.Example;
import dev.tdlens.compiler.check.RulePage.Group;
import dev.tdlens.compiler.check.reach.Immediates;
import dev.tdlens.compiler.check.reach.Shapes;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.lowering.fragment.ImmediateSet;
import dev.tdlens.compiler.pattern.PatternEntry;
import dev.tdlens.compiler.pattern.PatternNode;
import dev.tdlens.compiler.pattern.PredicateCall;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.target.Fragment;
import dev.tdlens.compiler.target.Instruction;
import dev.tdlens.compiler.target.NodePredicate;
import dev.tdlens.compiler.target.OperandType;
import dev.tdlens.compiler.target.SdNode;
import dev.tdlens.compiler.target.Symbol;
import dev.tdlens.compiler.target.Transform;
import dev.tdlens.compiler.target.type.ValueType;
import dev.tdlens.grammar.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** {@code imm-range-mismatch}. */
public final class ImmRangeMismatch implements EntryRule {
  private static final RulePage PAGE =
      new RulePage(
          "imm-range-mismatch",
          Group.WRONG_CODE,
          Severity.WARNING,
          true,
          "A pattern passes a constant that the instruction's operand does not accept.",
          """
          `llvm-tblgen` compares only the value types of a matched constant and of the operand that
          receives it. A constant outside the operand's own `ImmLeaf` range is selected all the
          same, and is cut short or rejected when the instruction is encoded. Match with the
          operand's predicate.

          Both ranges must be readable. It is a warning where the constant is an operand of plain
          arithmetic, so that IR can supply any value. It is `info` where C++ may restrict the
          value, and for a literal or a transformed constant, which may mean the same bits.
          """,
          example("simm8"),
          example("uimm4"));

  /** The nodes that IR can give any constant as an operand. */
  private static final Set<String> ARITHMETIC =
      Set.of(
          "ISD::ADD",
          "ISD::SUB",
          "ISD::MUL",
          "ISD::AND",
          "ISD::OR",
          "ISD::XOR",
          "ISD::SMIN",
          "ISD::SMAX",
          "ISD::UMIN",
          "ISD::UMAX",
          "ISD::SETCC",
          "ISD::SELECT",
          "ISD::STORE");

  private static Example example(String leaf) {
    return Example.of("def : Pat<(add GPR:$a, %s:$k), (INC $a, %1$s:$k)>;\n".formatted(leaf));
  }

  /** A node of the result, and the operand with a range that receives it. */
  private record Passing(PatternNode value, Instruction instruction, Fragment operand) {}

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public void check(PatternEntry entry, Backend backend, Consumer<Diagnostic> report) {
    for (PatternNode node : Trees.instructionsIn(entry.result())) {
      for (Passing passing : passings(node, backend)) {
        Diagnostic finding = judge(passing, entry, backend);
        if (finding != null) {
          Def operand = passing.operand.def();
          report.accept(finding.withRelated("the operand's range", operand.span()));
        }
      }
    }
  }

  /** Pairs children with operands, for as long as each child fills one operand exactly. */
  private static List<Passing> passings(PatternNode node, Backend backend) {
    Instruction instruction = Trees.instructionOf(node);
    List<Passing> passings = new ArrayList<>(0);
    int next = 0;
    for (int i = instruction.resultCount();
        i < instruction.operands().size() && next < node.childCount();
        i++) {
      OperandType type = instruction.operands().get(i).type();
      if (instruction.takesDefault(i, true)) {
        continue;
      }
      for (int filled = 0; filled < type.width() && next < node.childCount(); next++) {
        PatternNode value = node.child(next);
        Def slot = (type.parts().isEmpty() ? type : type.parts().get(filled).type()).def();
        if (type.registerClass() == null
            && slot.isA("PatFrags")
            && value.fragment() != backend.target().symbol(slot)
            && backend.target().symbol(slot) instanceof Fragment operand
            && operand.transform() == null) {
          passings.add(new Passing(value, instruction, operand));
        }
        filled += Math.max(1, value.machineOperandCount());
      }
    }
    return passings;
  }

  private static @Nullable Diagnostic judge(Passing passing, PatternEntry entry, Backend backend) {
    PatternNode value = passing.value;
    NodePredicate range = passing.operand.predicate();
    if (range == null || value.typeCount() != 1 || !value.type(0).isScalarInteger()) {
      return null;
    }
    if (value.symbol() instanceof Symbol.Literal) {
      return Immediates.isConstant(value)
          ? compare(passing, List.of(value), null, entry, backend)
          : null;
    }
    Transform transform = value.symbol() instanceof Transform applied ? applied : null;
    String name = (transform == null || value.childCount() != 1 ? value : value.child(0)).name();
    List<PatternNode> path = name == null ? List.of() : Trees.pathTo(name, entry.source());
    if (path.isEmpty()) {
      return null;
    }
    PatternNode matched = path.get(path.size() - 1);
    for (PredicateCall call : matched.predicates()) {
      if (transform == null && call.predicate().def() == range.def()) {
        return null;
      }
    }
    boolean unbounded = matched.predicates().isEmpty() && !isFree(path);
    return Immediates.isConstant(matched) && !unbounded
        ? compare(passing, path, transform, entry, backend)
        : null;
  }

  private static @Nullable Diagnostic compare(
      Passing passing,
      List<PatternNode> path,
      @Nullable Transform transform,
      PatternEntry entry,
      Backend backend) {
    PatternNode matched = path.get(path.size() - 1);
    ValueType type = matched.type(0);
    var fragments = backend.lowering().fragments();
    Def operand = passing.operand.def();
    ImmediateSet fitting =
        transform == null
            ? fragments.accepted(operand, type)
            : fragments.acceptedAfter(transform.def(), type, operand);
    ImmediateSet offered = Immediates.acceptedBy(matched, backend.lowering());
    if (!(matched.symbol() instanceof Symbol.Literal) && !isFree(path)) {
      // A shift or rotation by zero is folded away before selection.
      offered = offered.minus(fragments.only(0, type));
    }
    OptionalLong misfit = offered.when(backend.conditionOf(entry)).minus(fitting).example();
    if (misfit.isEmpty()) {
      return null;
    }
    boolean literal = matched == passing.value && matched.symbol() instanceof Symbol.Literal;
    String problem =
        literal
            ? "The literal " + misfit.getAsLong()
            : "The source accepts "
                + misfit.getAsLong()
                + (transform == null ? ", which" : ", which after " + transform.name());
    String message =
        "%s does not fit the '%s' operand of '%s' (%s), and would be encoded wrongly. %s"
            .formatted(
                problem,
                operand.name(),
                passing.instruction.name(),
                fragments.accepted(operand, passing.value.type(0)).describe(),
                literal ? "Pass a value in its range." : "Match only constants that fit.");
    boolean proven = !literal && transform == null && isFree(path);
    Span place = literal || entry.def().isA("Pattern") ? passing.value.span() : matched.span();
    return Diagnostic.of(PAGE.code(), proven ? Severity.WARNING : Severity.INFO, message, place);
  }

  /** Whether IR can put any constant at the end of a path. */
  private static boolean isFree(List<PatternNode> path) {
    if (!Shapes.hasOpcode(path.get(path.size() - 1), Shapes.CONSTANT)) {
      return false;
    }
    for (PatternNode above : path.subList(0, path.size() - 1)) {
      if (above.predicates().stream().anyMatch(call -> !call.predicate().code().isEmpty())) {
        return false;
      }
    }
    return path.size() == 1
        || (path.get(path.size() - 2).symbol() instanceof SdNode parent
            && ARITHMETIC.contains(parent.opcode()));
  }
}
