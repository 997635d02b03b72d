package dev.tdlens.grammar.parse;

/** Bounds that keep hostile input from exhausting the stack or the heap. */
public final class SyntaxLimits {
  public static final int FILE_CHARACTERS = 32_000_000;

  /** Of values in values, and of statements in statements. */
  public static final int NESTING = 256;

  public static final int VALUES_PER_STATEMENT = 2_000_000;

  /** Past this or the next, the rest of the file is not read. */
  public static final int ERRORS_PER_FILE = 500;

  public static final int STATEMENTS_PER_FILE = 1_000_000;

  private SyntaxLimits() {}
}
