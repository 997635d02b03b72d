package dev.tdlens.compiler.check.isel;

import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Example;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.cpp.CppFacts;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.isel.pattern.tree.PredicateCall;
import dev.tdlens.compiler.isel.reach.Immediates;
import dev.tdlens.compiler.isel.reach.Precedence;
import dev.tdlens.compiler.isel.reach.Shapes;
import dev.tdlens.compiler.logic.IntegerSet;
import dev.tdlens.compiler.machine.Fragment;
import dev.tdlens.compiler.machine.SdNode;
import dev.tdlens.compiler.machine.Symbol;
import dev.tdlens.compiler.machine.Transform;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.machine.node.Opcode;
import dev.tdlens.compiler.machine.type.ValueType;
import dev.tdlens.grammar.text.Span;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** {@code imm-range-mismatch}. */
public final class ImmRangeMismatch implements Rule {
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

          Values that an earlier pattern takes do not count.
          Both ranges must be readable. An operand with no predicate, encoder or parser class is
          held to the width of its `bits` field, signed or not.

          It is a warning where the constant is an operand of plain arithmetic, so that IR can
          supply any value. It is `info` where C++ may restrict the value, for a field's width, and
          for a literal or a transformed constant, which may mean the same bits.
          """,
          example("simm8"),
          example("uimm4"));

  /** The nodes that IR can give any constant as an operand. */
  private static final Set<Opcode> ARITHMETIC =
      Set.of(
          Isd.ADD,
          Isd.SUB,
          Isd.MUL,
          Isd.AND,
          Isd.OR,
          Isd.XOR,
          Isd.SMIN,
          Isd.SMAX,
          Isd.UMIN,
          Isd.UMAX,
          Isd.SETCC,
          Isd.SELECT,
          Isd.STORE);

  /** The nodes whose constant IR can choose, up to the width of the value. */
  private static final Set<Opcode> SHIFTS = Set.of(Isd.SHL, Isd.SRL, Isd.SRA, Isd.ROTL, Isd.ROTR);

  /** The nodes whose constant IR can choose, though folds and lowering take many values away. */
  private static final Set<Opcode> LIKELY_FREE =
      Set.of(
          Isd.SDIV,
          Isd.UDIV,
          Isd.SREM,
          Isd.UREM,
          Isd.MULHS,
          Isd.MULHU,
          Isd.SADDSAT,
          Isd.UADDSAT,
          Isd.SSUBSAT,
          Isd.USUBSAT,
          Isd.SELECT_CC,
          Isd.BR_CC);

  private static Example example(String leaf) {
    return Example.of("def : Pat<(add GPR:$a, %s:$k), (INC $a, %1$s:$k)>;\n".formatted(leaf));
  }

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
      for (Passing passing : Passing.of(node)) {
        Diagnostic finding = judge(passing, entry, backend);
        if (finding != null) {
          report.accept(
              passing.toFragment()
                  ? finding.withRelated("the operand's range", passing.operand().span())
                  : finding.withRelated("the instruction", passing.instruction().def().span()));
        }
      }
    }
  }

  private static @Nullable Diagnostic judge(
      Passing passing, PatternEntry entry, RuleContext backend) {
    PatternNode value = passing.value();
    Transform transform = value.symbol() instanceof Transform applied ? applied : null;
    boolean ranged =
        passing.toFragment()
            ? backend.symbol(passing.operand()) instanceof Fragment operand
                && operand.transform() == null
                && operand.predicate() != null
            : transform == null && passing.fieldWidth() > 0 && passing.fieldWidth() < Long.SIZE - 1;
    if (!ranged || value.typeCount() != 1 || !value.type(0).isScalarInteger()) {
      return null;
    }
    if (value.symbol() instanceof Symbol.Literal) {
      return Immediates.isConstant(value)
          ? compare(passing, List.of(value), null, entry, backend)
          : null;
    }
    String name = (transform == null || value.childCount() != 1 ? value : value.child(0)).name();
    List<PatternNode> path = name == null ? List.of() : Trees.pathTo(name, entry.source());
    if (path.isEmpty()) {
      return null;
    }
    PatternNode matched = path.get(path.size() - 1);
    for (PredicateCall call : matched.predicates()) {
      if (transform == null && call.predicate().def() == passing.operand()) {
        return null;
      }
    }
    boolean known =
        !matched.predicates().isEmpty()
            || isUnder(ARITHMETIC, path)
            || isUnder(SHIFTS, path)
            || isUnder(LIKELY_FREE, path);
    return Immediates.isConstant(matched) && known
        ? compare(passing, path, transform, entry, backend)
        : null;
  }

  private static @Nullable Diagnostic compare(
      Passing passing,
      List<PatternNode> path,
      @Nullable Transform transform,
      PatternEntry entry,
      RuleContext backend) {
    CppFacts cpp = backend.cpp();
    PatternNode matched = path.get(path.size() - 1);
    IntegerSet fitting =
        transform == null
            ? rangeOf(passing, matched.type(0), cpp)
            : cpp.fragments().acceptedAfter(transform.def(), matched.type(0), passing.operand());
    IntegerSet misfits = offered(path, cpp).when(backend.conditionOf(entry)).minus(fitting);
    OptionalLong misfit =
        misfits.example().isEmpty()
            ? OptionalLong.empty()
            : misfits.when(backend.ask(Precedence.takenFrom(entry, matched)).not()).example();
    if (misfit.isEmpty()) {
      return null;
    }
    boolean literal = matched == passing.value() && matched.symbol() instanceof Symbol.Literal;
    boolean field = !passing.toFragment();
    String problem =
        literal
            ? "The literal " + misfit.getAsLong()
            : "The source accepts "
                + misfit.getAsLong()
                + (transform == null ? ", which" : ", which after " + transform.name());
    String message =
        "%s does not fit the '%s' %s of '%s' (%s), and would be encoded wrongly. %s"
            .formatted(
                problem,
                field ? passing.name() : passing.operand().name(),
                field ? "field" : "operand",
                passing.instruction().name(),
                field
                    ? passing.fieldWidth() + " bits"
                    : rangeOf(passing, passing.value().type(0), cpp).describe(),
                literal ? "Pass a value in its range." : "Match only constants that fit.");
    boolean proven = !literal && !field && transform == null && isUnder(ARITHMETIC, path);
    Span place = literal || entry.def().isA("Pattern") ? passing.value().span() : matched.span();
    Diagnostic finding =
        Diagnostic.of(PAGE.code(), proven ? Severity.WARNING : Severity.INFO, message, place);
    String name = matched.name();
    return name == null || !Shapes.hasOpcode(matched, Isd.CONSTANT)
        ? finding
        : backend.withEvidence(finding, entry, Map.of(name, misfit.getAsLong()));
  }

  private static IntegerSet rangeOf(Passing passing, ValueType type, CppFacts cpp) {
    if (passing.toFragment()) {
      return cpp.fragments().accepted(passing.operand(), type);
    }
    long values = 1L << passing.fieldWidth();
    return cpp.fragments().any(type).between(-values / 2, values - 1);
  }

  /** The constants that can stand at the end of a path. */
  private static IntegerSet offered(List<PatternNode> path, CppFacts cpp) {
    PatternNode matched = path.get(path.size() - 1);
    ValueType type = matched.type(0);
    IntegerSet accepted = Immediates.acceptedBy(matched, cpp);
    if (matched.symbol() instanceof Symbol.Literal || isUnder(ARITHMETIC, path)) {
      return accepted;
    } else if (matched.predicates().isEmpty() && isUnder(SHIFTS, path)) {
      return cpp.fragments()
          .any(type)
          .between(1, path.get(path.size() - 2).type(0).scalar().bits() - 1L);
    }
    // A shift or rotation by zero is folded away before selection.
    return accepted.minus(cpp.fragments().only(0, type));
  }

  /** Whether a path ends in a plain constant, at the root or as an operand of certain nodes. */
  private static boolean isUnder(Set<Opcode> opcodes, List<PatternNode> path) {
    if (!Shapes.hasOpcode(path.get(path.size() - 1), Isd.CONSTANT) || isGuarded(path)) {
      return false;
    }
    return path.size() == 1
        || (path.get(path.size() - 2).symbol() instanceof SdNode parent
            && opcodes.contains(parent.opcode()));
  }

  /** Whether C++ above the end of a path could look at the constant. */
  private static boolean isGuarded(List<PatternNode> path) {
    return path.subList(0, path.size() - 1).stream()
        .flatMap(above -> above.predicates().stream())
        .anyMatch(call -> !call.predicate().code().isEmpty());
  }
}
