package dev.tdlens.grammar.cpp;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression, or a declaration where C++ allows either. */
public sealed interface CppExpr {
  /** An integer literal with its prefix and suffix, which decide its type. */
  record Integral(String text) implements CppExpr {}

  record Real(double value) implements CppExpr {}

  /** A string or character literal, with its quotes. */
  record Text(String text) implements CppExpr {}

  /** A name with its qualifiers, such as {@code ISD::ADD}. */
  record Name(String text) implements CppExpr {}

  /**
   * A call of a function, constructor or variable by name.
   *
   * @param templateArguments each an {@link Integral}, or a {@link Name} for a type or constant
   */
  record Call(String name, List<CppExpr> templateArguments, List<CppExpr> arguments)
      implements CppExpr {}

  /** A method call, or a field if there is no argument list. Arrow and dot are not told apart. */
  record Member(CppExpr receiver, String name, @Nullable List<CppExpr> arguments)
      implements CppExpr {}

  record Index(CppExpr sequence, CppExpr index) implements CppExpr {}

  record Unary(String operator, CppExpr operand) implements CppExpr {}

  record Binary(String operator, CppExpr left, CppExpr right) implements CppExpr {}

  record Conditional(CppExpr test, CppExpr yes, CppExpr no) implements CppExpr {}

  /**
   * An assignment; compound ones and increments are spelt out.
   *
   * @param yieldsOld whether its value is the one that the target had before
   */
  record Assign(CppExpr target, CppExpr value, boolean yieldsOld) implements CppExpr {}

  record Cast(CppType type, CppExpr operand) implements CppExpr {}

  /** A braced list. */
  record Braces(List<CppExpr> elements) implements CppExpr {}

  /** Expressions or declarations that are evaluated in turn. */
  record Comma(List<CppExpr> parts) implements CppExpr {}

  record Lambda(boolean byReference, List<Declare> parameters, CppStatement body)
      implements CppExpr {}

  /** A variable or a parameter. An unnamed parameter has an empty name. */
  record Declare(CppType type, String name, @Nullable CppExpr initial) implements CppExpr {}

  /**
   * C++ outside the subset.
   *
   * @param words its names and keywords
   * @param called the names that it calls, other than as methods; {@link #ANYTHING} for an include
   */
  record Unreadable(List<String> words, List<String> called) implements CppExpr {
    /** Stands among the called names for code that is not there to be seen. */
    public static final String ANYTHING = "#include";
  }
}
