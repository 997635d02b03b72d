package dev.tdlens.grammar.cpp;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A field, a variable outside functions, or an enumerator. */
public final class CppVariable {
  /** What may change the value after its initialiser. */
  public enum Kind {
    CONSTANT,
    MUTABLE
  }

  private final String owner;
  private final String name;
  private final int offset;
  private final CppType type;
  private final Kind kind;
  private final @Nullable Initial initial;
  private @Nullable CppExpr parsed;

  /**
   * The text of an initialiser.
   *
   * @param offset how many enumerators lie between the one that has it and this one
   */
  record Initial(String text, int offset) {}

  CppVariable(
      String owner, String name, int offset, CppType type, Kind kind, @Nullable Initial initial) {
    this.owner = owner;
    this.name = name;
    this.offset = offset;
    this.type = type;
    this.kind = kind;
    this.initial = initial;
  }

  /** The innermost class, namespace or named enumeration. */
  public String owner() {
    return owner;
  }

  public String name() {
    return name;
  }

  /** Where the name stands in its file. */
  public int offset() {
    return offset;
  }

  public CppType type() {
    return type;
  }

  public Kind kind() {
    return kind;
  }

  public synchronized Optional<CppExpr> initial() {
    if (parsed == null && initial != null) {
      String text =
          initial.offset() == 0 ? initial.text() : "(" + initial.text() + ")+" + initial.offset();
      parsed = CppReader.expression(text, 0, text.length());
    }
    return Optional.ofNullable(parsed);
  }
}
