package dev.tdlens.compiler.isel.run.input;

import dev.tdlens.compiler.dag.Detail;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.isel.pattern.tree.PredicateCall;
import dev.tdlens.compiler.isel.run.select.CppChecks;
import dev.tdlens.compiler.machine.Atom;
import dev.tdlens.compiler.machine.Fragment;
import dev.tdlens.compiler.machine.Intrinsic;
import dev.tdlens.compiler.machine.SdNode;
import dev.tdlens.compiler.machine.Symbol;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.machine.type.ValueType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Writes a sample of a source tree in the syntax that {@link Expressions} reads. */
public final class ExpressionWriter {
  private final CppChecks backend;
  private final SampleConstants immediates;
  private final Map<String, String> constants = new HashMap<>();
  private int unnamed;

  private ExpressionWriter(CppChecks backend, SampleConstants immediates) {
    this.backend = backend;
    this.immediates = immediates;
  }

  /** Writes a tree in which some constants, by their names, have given values. */
  public static String write(
      PatternNode tree, Map<String, Long> given, CppChecks backend, SampleConstants immediates) {
    ExpressionWriter writer = new ExpressionWriter(backend, immediates);
    given.forEach((name, value) -> writer.constants.put(name, value.toString()));
    String text = writer.text(tree);
    return text.startsWith("(") ? text : writer.cast(tree, text);
  }

  private String text(PatternNode node) {
    if (node.symbol() instanceof SdNode operator) {
      return cast(node, operation(node, operator));
    } else if (node.symbol() instanceof Symbol.Literal literal) {
      return cast(node, Long.toString(literal.value()));
    } else if (node.symbol() instanceof Atom atom
        && node.name() == null
        && !atom.kind().isRegisterClass()
        && !node.is(Atom.Kind.REGISTER)) {
      return node.is(Atom.Kind.ALL_ONES) || node.is(Atom.Kind.ALL_ZEROS)
          ? cast(node, atom.name())
          : atom.name();
    }
    String name = ":$" + Objects.requireNonNullElseGet(node.name(), () -> "in" + unnamed++);
    return (hasNamedType(node) ? node.type(0).name() : "?") + name;
  }

  private String operation(PatternNode node, SdNode operator) {
    String name = node.name();
    if (operator.opcode() == Isd.CONSTANT && hasNamedType(node)) {
      return constants.computeIfAbsent(
          name == null ? "in" + unnamed++ : name, key -> constant(node));
    }
    Intrinsic intrinsic = node.intrinsic();
    List<String> operands = new ArrayList<>();
    for (int i = intrinsic == null ? 0 : 1; i < node.childCount(); i++) {
      operands.add(text(node.child(i)));
    }
    String head = intrinsic == null ? operatorName(node, operator) : intrinsic.name();
    return operands.isEmpty() && intrinsic == null && node.typeCount() > 0
        ? head + (name == null ? "" : ":$" + name)
        : ("(" + head + " " + String.join(", ", operands)).strip() + ")";
  }

  private String constant(PatternNode node) {
    Detail chosen = immediates.choose(Isd.CONSTANT, node.type(0), node.predicates());
    return Long.toString(chosen instanceof Detail.Constant constant ? constant.value() : 0);
  }

  /**
   * The outermost fragment that only refines the node, such as {@code zextloadi8} for {@code ld}.
   */
  private String operatorName(PatternNode node, SdNode operator) {
    String name = operator.name();
    for (PredicateCall call : node.predicates()) {
      if (backend.target().symbol(call.predicate().def()) instanceof Fragment fragment
          && !fragment.def().isAnonymous()
          && fragment.parameters().size() == node.childCount()
          && node.children().stream()
              .allMatch(child -> child.isLeaf() || !child.span().equals(node.span()))) {
        name = fragment.name();
      }
    }
    return name;
  }

  private String cast(PatternNode node, String text) {
    return node.typeCount() == 1 && hasNamedType(node)
        ? "(" + node.type(0).name() + " " + text + ")"
        : text;
  }

  private boolean hasNamedType(PatternNode node) {
    ValueType type = node.typeCount() == 0 ? null : node.typeSet(0).single();
    return type != null && backend.target().records().find("ValueType", type.name()) != null;
  }
}
