package dev.tdlens.compiler.record;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** A list. */
public final class ListValue extends Value {
  private final Type.ListOf type;
  private final Value[] elements;
  private int hash;

  /** Takes ownership of the array. */
  public ListValue(Type.ListOf type, Value[] elements) {
    super(0, 1, elements);
    this.type = type;
    this.elements = elements;
  }

  public int size() {
    return elements.length;
  }

  public Value get(int index) {
    return elements[index];
  }

  public List<Value> elements() {
    return Collections.unmodifiableList(Arrays.asList(elements));
  }

  /** A copy of the elements. */
  public Value[] toArray() {
    return Value.copyOf(elements);
  }

  @Override
  public Type.ListOf type() {
    return type;
  }

  @Override
  public void appendTo(StringBuilder out, DefNames names) {
    appendAll(out.append('['), elements, names);
    out.append(']');
  }

  @Override
  public boolean equals(Object other) {
    return this == other
        || (other instanceof ListValue that
            && Arrays.equals(elements, that.elements)
            && type.equals(that.type));
  }

  @Override
  public int hashCode() {
    if (hash == 0) {
      hash = Arrays.hashCode(elements);
    }
    return hash;
  }
}
