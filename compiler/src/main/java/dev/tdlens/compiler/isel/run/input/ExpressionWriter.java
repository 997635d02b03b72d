package dev.tdlens.compiler.isel.run.input;

import dev.tdlens.compiler.dag.Detail;
import dev.tdlens.compiler.dag.Edge;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.isel.run.select.AssumptionNames;
import dev.tdlens.compiler.isel.run.select.CppChecks;
import dev.tdlens.compiler.machine.Atom;
import dev.tdlens.compiler.machine.ComplexPattern;
import dev.tdlens.compiler.machine.Fragment;
import dev.tdlens.compiler.machine.Intrinsic;
import dev.tdlens.compiler.machine.NodePredicate;
import dev.tdlens.compiler.machine.SdNode;
import dev.tdlens.compiler.machine.Symbol;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.machine.type.ValueType;
import dev.tdlens.compiler.record.Def;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Writes the DAG that was built from a source tree in the syntax that {@link Expressions} reads.
 */
public final class ExpressionWriter {
  /**
   * A DAG as text.
   *
   * @param passing the opaque checks of the tree that the text does not name
   * @param refusal a predicate that the DAG is known to fail
   */
  public record Written(String text, Set<String> passing, @Nullable NodePredicate refusal) {}

  private final TreeDag dag;
  private final CppChecks backend;
  private final AssumptionNames names;
  private final Set<String> passing = new TreeSet<>();
  private final Map<Edge, String> inputs = new HashMap<>();
  private @Nullable NodePredicate refusal;

  private ExpressionWriter(TreeDag dag, CppChecks backend) {
    this.dag = dag;
    this.backend = backend;
    names = new AssumptionNames(backend.target().records(), Set.of());
  }

  public static Written write(PatternNode tree, TreeDag dag, CppChecks backend) {
    ExpressionWriter writer = new ExpressionWriter(dag, backend);
    String text = writer.text(tree, false);
    return new Written(
        text.startsWith("(") ? text : writer.cast(tree, text), writer.passing, writer.refusal);
  }

  /** An immediate is an operand that an intrinsic takes as a target constant. */
  private String text(PatternNode node, boolean immediate) {
    Edge value = dag.valueOf(node);
    if (node.symbol() instanceof Symbol.Literal literal) {
      test(node, 0);
      return cast(node, Long.toString(literal.value()));
    } else if (node.symbol() instanceof SdNode operator) {
      if (value.node().detail() instanceof Detail.Constant constant) {
        test(node, 0);
        String number = Long.toString(constant.value());
        return cast(
            node,
            immediate || operator.opcode() == Isd.CONSTANT ? number : "(timm " + number + ")");
      }
      return cast(node, operation(node, operator));
    }
    test(node, 0);
    if (node.symbol() instanceof ComplexPattern complex) {
      String operand = DagNames.of(complex.def()) + ":$" + nameOf(node);
      ValueType own = complex.types().single();
      return value.type().equals(own) ? operand : cast(node, operand);
    } else if (node.symbol() instanceof Atom atom && isWrittenByName(node, atom)) {
      return node.is(Atom.Kind.ALL_ONES) || node.is(Atom.Kind.ALL_ZEROS)
          ? cast(node, atom.name())
          : atom.name();
    }
    String input = typeOf(node).orElse("?") + ":$" + nameOf(node);
    return value.node().is(Isd.ADD) ? cast(node, "(add " + input + "1, " + input + "2)") : input;
  }

  private static boolean isWrittenByName(PatternNode node, Atom atom) {
    return node.is(Atom.Kind.CONDITION_CODE)
        || node.is(Atom.Kind.ALL_ONES)
        || node.is(Atom.Kind.ALL_ZEROS)
        || (node.name() == null && !atom.kind().isRegisterClass() && !node.is(Atom.Kind.REGISTER));
  }

  private String nameOf(PatternNode node) {
    return inputs.computeIfAbsent(
        dag.valueOf(node), unused -> Objects.requireNonNullElse(node.name(), "in" + inputs.size()));
  }

  /** A node goes by its outermost fragment that asks anything, as {@code ld} by {@code load}. */
  private String operation(PatternNode node, SdNode operator) {
    FragmentArguments fragments = new FragmentArguments(backend.target());
    for (int named = node.predicates().size(); named > 0; named--) {
      Def def = node.predicates().get(named - 1).predicate().def();
      Optional<List<PatternNode>> arguments =
          backend.target().symbol(def) instanceof Fragment fragment
              ? fragments.of(fragment, node)
              : Optional.empty();
      if (arguments.isPresent()) {
        test(node, named);
        return call(
            DagNames.of(def),
            node,
            arguments.get().stream().map(each -> text(each, false)).toList());
      }
    }
    test(node, 0);
    Intrinsic intrinsic = node.intrinsic();
    List<String> operands = new ArrayList<>();
    for (int i = intrinsic == null ? 0 : 1; i < node.childCount(); i++) {
      operands.add(
          text(node.child(i), intrinsic != null && intrinsic.immediates().contains(i - 1)));
    }
    return call(intrinsic == null ? DagNames.of(operator.def()) : intrinsic.name(), node, operands);
  }

  private static String call(String operator, PatternNode node, List<String> operands) {
    String head = node.name() == null ? operator : operator + ":$" + node.name();
    return node.childCount() == 0 && node.typeCount() > 0
        ? head
        : ("(" + head + " " + String.join(", ", operands)).strip() + ")";
  }

  /** Asks a node's predicates, of which the text names the first few. */
  private void test(PatternNode node, int named) {
    for (int i = 0; i < node.predicates().size(); i++) {
      NodePredicate predicate = node.predicates().get(i).predicate();
      Optional<Boolean> answer =
          predicate.code().isEmpty()
              ? Optional.of(true)
              : backend.subtarget().test(predicate.def(), dag.valueOf(node));
      if (answer.isEmpty() && i >= named) {
        passing.add(names.of(predicate));
      } else if (answer.equals(Optional.of(false)) && refusal == null) {
        refusal = predicate;
      }
    }
  }

  private String cast(PatternNode node, String text) {
    return typeOf(node)
        .filter(type -> node.typeCount() == 1)
        .map(type -> "(" + type + " " + text + ")")
        .orElse(text);
  }

  private Optional<String> typeOf(PatternNode node) {
    return Optional.of(dag.valueOf(node).type().name().replace("Untyped", "untyped"))
        .filter(name -> backend.target().records().find("ValueType", name) != null);
  }
}
