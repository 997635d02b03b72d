package dev.tdlens.grammar.cpp;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The control flow of a function. Its conditions and plain statements are {@link Clause}s. */
public sealed interface CppStatement {
  record Block(List<CppStatement> statements) implements CppStatement {}

  /** An expression or a declaration; also a whole body whose control flow is unreadable. */
  record Plain(Clause clause) implements CppStatement {}

  record If(@Nullable Clause setup, Clause test, CppStatement yes, CppStatement no)
      implements CppStatement {}

  /**
   * An {@code #if} and its alternatives, which open no scope.
   *
   * @param directive the text of the first line
   */
  record Directive(String directive, List<CppStatement> yes, List<CppStatement> no)
      implements CppStatement {}

  /** A {@code for}, {@code while} or, if it tests after the body, {@code do} loop. */
  record Loop(
      @Nullable Clause setup,
      @Nullable Clause test,
      @Nullable Clause step,
      boolean testsFirst,
      CppStatement body)
      implements CppStatement {}

  record ForEach(Clause variable, Clause range, CppStatement body) implements CppStatement {}

  record Switch(Clause subject, List<CppStatement> statements) implements CppStatement {}

  /** A {@code case}, or without a value {@code default}. */
  record Label(@Nullable Clause value) implements CppStatement {}

  record Return(@Nullable Clause value) implements CppStatement {}

  /** A {@code break} or a {@code continue}. */
  record Jump(boolean leavesLoop) implements CppStatement {}
}
