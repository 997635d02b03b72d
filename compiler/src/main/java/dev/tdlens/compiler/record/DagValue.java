package dev.tdlens.compiler.record;

import dev.tdlens.compiler.release.LanguageTrait;
import dev.tdlens.grammar.text.Span;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An operator with arguments, each of which may have a {@code $name}. */
public final class DagValue extends Value {
  /**
   * The part of an argument that substitution leaves alone.
   *
   * @param name the name without its {@code $}
   * @param span where the argument was written, name included
   */
  public record Label(@Nullable String name, Span span) {}

  private final Value operator;
  private final Label head;
  private final Value[] arguments;
  private final Label[] labels;
  private final int depth;

  /** Takes ownership of the arrays. The head's span covers the whole dag. */
  public DagValue(Value operator, Label head, Value[] arguments, Label[] labels) {
    super(operator.pending, ownWeight(operator, head, labels), arguments);
    this.operator = operator;
    this.head = head;
    this.arguments = arguments;
    this.labels = labels;
    int deepest = 0;
    for (Value argument : arguments) {
      deepest = argument instanceof DagValue dag ? Math.max(deepest, dag.depth) : deepest;
    }
    this.depth = deepest + 1;
  }

  private static int ownWeight(Value operator, Label head, Label[] labels) {
    long total = (long) operator.weight + weightOf(head.name);
    for (Label label : labels) {
      total += weightOf(label.name);
    }
    return (int) Math.min(total, Integer.MAX_VALUE);
  }

  /** The same dag, as to names and places, with other values. */
  public DagValue with(Value newOperator, Value[] newArguments) {
    return new DagValue(newOperator, head, newArguments, labels);
  }

  public Value operator() {
    return operator;
  }

  public Label head() {
    return head;
  }

  /** The name on the operator, as in {@code (op:$name ...)}. */
  public @Nullable String name() {
    return head.name();
  }

  /** Where the dag, or the operator call that made it, was written. */
  public Span span() {
    return head.span();
  }

  /** How deep dags nest in this one, counting itself. */
  public int depth() {
    return depth;
  }

  public int size() {
    return arguments.length;
  }

  public Value argument(int index) {
    return arguments[index];
  }

  public @Nullable String argumentName(int index) {
    return labels[index].name();
  }

  public Span argumentSpan(int index) {
    return labels[index].span();
  }

  /** A copy of the arguments. */
  public Value[] arguments() {
    return Value.copyOf(arguments);
  }

  /** A copy of the arguments' labels. */
  public Label[] labels() {
    return labels.clone();
  }

  @Override
  public Type type() {
    return Type.DAG;
  }

  @Override
  public void appendTo(StringBuilder out, DefNames names) {
    operator.appendTo(out.append('('), names);
    appendName(out, names.uses(LanguageTrait.OPERATOR_NAMES) ? ":$" : ":", head);
    for (int i = 0; i < arguments.length; i++) {
      arguments[i].appendTo(out.append(i == 0 ? " " : ", "), names);
      appendName(out, ":$", labels[i]);
    }
    out.append(')');
  }

  private static void appendName(StringBuilder out, String mark, Label label) {
    if (label.name() != null) {
      out.append(mark).append(label.name());
    }
  }

  @Override
  public boolean equals(Object other) {
    if (this == other) {
      return true;
    }
    if (!(other instanceof DagValue that
        && operator.equals(that.operator)
        && Objects.equals(name(), that.name())
        && Arrays.equals(arguments, that.arguments))) {
      return false;
    }
    for (int i = 0; i < labels.length; i++) {
      if (!Objects.equals(argumentName(i), that.argumentName(i))) {
        return false;
      }
    }
    return true;
  }

  @Override
  public int hashCode() {
    return 31 * operator.hashCode() + Arrays.hashCode(arguments);
  }
}
