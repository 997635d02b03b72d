package dev.tdlens.compiler.check.cpp;

import dev.tdlens.compiler.check.rule.PatternPlaces;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Example;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.cpp.CppFacts;
import dev.tdlens.compiler.cpp.value.Int;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.isel.fold.Cancellations;
import dev.tdlens.compiler.isel.fold.Guard;
import dev.tdlens.compiler.isel.fold.Level;
import dev.tdlens.compiler.isel.fold.Rewrite;
import dev.tdlens.compiler.isel.fold.Rewrites;
import dev.tdlens.compiler.isel.fold.Shape;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.isel.pattern.tree.PredicateCall;
import dev.tdlens.compiler.logic.IntegerSet;
import dev.tdlens.compiler.logic.Verdict;
import dev.tdlens.compiler.machine.Symbol;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.machine.node.Opcode;
import dev.tdlens.compiler.machine.type.ValueType;
import dev.tdlens.grammar.cpp.CodeText;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code pattern-combined-away}. */
public final class PatternCombinedAway implements Rule {
  private static final RulePage PAGE =
      new RulePage(
          "pattern-combined-away",
          Group.NEVER_MATCHES,
          Severity.INFO,
          true,
          "The combiner rewrites this shape before selection.",
          """
          LLVM brings a DAG into a canonical form first: a subtraction of a constant becomes an
          addition, a multiplication by a power of two a shift, and so on. A pattern for the old
          shape does not fire. Match the canonical shape, with an `SDNodeXForm` for the constant.

          The rule needs a fold to cover every alternative of the pattern. It is `info` because a
          constant that constant hoisting has made opaque is not folded, because some folds spare a
          node with several users, and because the selector's C++ can build any node.
          """,
          Example.of("def : Pat<(sub GPR:$a, uimm4:$k), (INC $a, uimm4:$k)>;\n"),
          Example.of("def : Pat<(add GPR:$a, uimm4:$k), (INC $a, uimm4:$k)>;\n"));

  private static final Pattern EXACT_REAL =
      Pattern.compile(
          "\\s*return\\s+(?:N->|Imm\\.)isExactlyValue\\(([-+]?\\d+(?:\\.\\d*)?)f?\\);\\s*");

  private static final Map<Opcode, List<Rewrite>> FOLDS =
      Stream.concat(Rewrites.FOLDS.stream(), Cancellations.ALL.stream())
          .collect(Collectors.groupingBy(fold -> fold.from().opcode()));

  private record Folded(Rewrite fold, PatternNode node) {}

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
    Folded folded = find(entry.source(), entry, backend);
    if (folded == null
        || backend.entriesOf(entry.def()).stream()
            .anyMatch(
                other -> !hasRealOnLeft(other) && find(other.source(), other, backend) == null)) {
      return;
    }
    boolean sparesShared =
        folded.fold.from().operands().stream()
            .anyMatch(operand -> operand instanceof Shape.Operation inner && inner.oneUse());
    String message =
        "The selector does not meet %s%s: in the combiner %s. Match that form instead."
            .formatted(
                folded.node,
                sparesShared ? " unless the inner node has other users" : "",
                folded.fold.effect());
    report.accept(backend.withEvidence(PAGE.finding(message, PatternPlaces.of(entry)), entry));
  }

  /** {@code llvm-tblgen} commutes a floating-point constant to the left, where no DAG has it. */
  private static boolean hasRealOnLeft(PatternEntry entry) {
    return entry.variant() > 0 && CppRules.opcodeOf(entry.source().child(0)) == Isd.CONSTANT_FP;
  }

  private static @Nullable Folded find(PatternNode node, PatternEntry entry, RuleContext backend) {
    for (Rewrite fold : FOLDS.getOrDefault(CppRules.opcodeOf(node), List.of())) {
      Map<Shape, PatternNode> bound = new HashMap<>();
      if (covers(fold.from(), node, bound, backend.cpp())
          && surelyFires(
              fold,
              node.type(0),
              bound.getOrDefault(Shape.Variable.X, node).type(0),
              entry,
              backend)) {
        return new Folded(fold, node);
      }
    }
    for (int i = 0; i < node.childCount(); i++) {
      Folded deeper = find(node.child(i), entry, backend);
      if (deeper != null) {
        return deeper;
      }
    }
    return null;
  }

  private static boolean surelyFires(
      Rewrite fold, ValueType root, ValueType x, PatternEntry entry, RuleContext backend) {
    Guard.Site site = new Guard.Site(backend.cpp(), Level.LEGAL_OPERATIONS, root, x);
    return !backend.cpp().uses().isBuiltBySelector(fold.from().opcode())
        && backend.conditionOf(entry).implies(fold.guard().test().apply(site)) == Verdict.YES;
  }

  /** Whether a shape matches all that a pattern's node does. Notes what its variables stand for. */
  private static boolean covers(
      Shape shape, PatternNode node, Map<Shape, PatternNode> bound, CppFacts cpp) {
    if (shape instanceof Shape.Variable) {
      PatternNode earlier = bound.putIfAbsent(shape, node);
      return node.typeCount() > 0
          && (earlier == null || (node.name() != null && node.name().equals(earlier.name())));
    } else if (shape instanceof Shape.Real real) {
      return node.predicates().stream().anyMatch(call -> isExactly(real.value(), call));
    }
    if (!(shape instanceof Shape.Operation operation)) {
      return coversConstant(shape, node, cpp);
    }
    boolean covers =
        CppRules.opcodeOf(node) == operation.opcode()
            && node.typeCount() == 1
            && node.childCount() == operation.operands().size();
    for (int i = 0; covers && i < node.childCount(); i++) {
      covers = covers(operation.operands().get(i), node.child(i), bound, cpp);
    }
    return covers;
  }

  private static boolean isExactly(double value, PredicateCall call) {
    Matcher test = EXACT_REAL.matcher(CodeText.withPlainSpaces(call.predicate().code()));
    return test.matches() && Double.parseDouble(test.group(1)) == value;
  }

  private static boolean coversConstant(Shape shape, PatternNode node, CppFacts cpp) {
    boolean literal = node.symbol() instanceof Symbol.Literal;
    if (!literal && CppRules.opcodeOf(node) != Isd.CONSTANT) {
      return false;
    } else if (shape == Shape.Constant.ANY) {
      return true;
    }
    ValueType type = node.type(0);
    if (type.isPointer() || type.bits() > Long.SIZE) {
      return false;
    } else if (node.symbol() instanceof Symbol.Literal number) {
      long value = Int.of(number.value(), type.bits(), true).value();
      return shape instanceof Shape.Constant kind
          ? kind.accepts(value, type.bits())
          : shape.equals(new Shape.Literal(value));
    }
    IntegerSet rest = cpp.fragments().any(type);
    for (PredicateCall call : node.predicates()) {
      rest = rest.and(cpp.fragments().accepted(call.predicate().def(), type));
    }
    if (shape instanceof Shape.Literal only) {
      return !rest.isEmpty() && rest.minus(cpp.fragments().only(only.value(), type)).isEmpty();
    }
    boolean any = !rest.isEmpty() && shape instanceof Shape.Constant;
    for (int bit = 0; any && bit < type.bits(); bit++) {
      long power = shape == Shape.Constant.POWER_OF_TWO ? 1L << bit : -(1L << bit);
      rest = rest.minus(cpp.fragments().only(power, type));
    }
    return any && rest.isEmpty();
  }
}
