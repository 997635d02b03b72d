package dev.tdlens.compiler.eval.problem;

import java.util.Locale;

/** The bounds that keep a runaway expansion from taking all time or memory. */
public enum Limit {
  RECORDS(1_000_000, "records"),
  ANCESTORS(100_000, "ancestors of one record"),
  LIST_LENGTH(1_000_000, "elements in one list"),
  STRING_LENGTH(10_000_000, "characters in one string"),
  REGEX_SIZE(10_000, "parts in one regular expression"),
  BITS_WIDTH(65_536, "bits in one value"),
  VALUE_SIZE(4_000_000, "parts in one value"),
  DAG_DEPTH(1_000, "levels of nesting in one dag"),
  RECURSION(2_000, "levels of recursion"),
  STATEMENT_STEPS(100_000_000, "evaluation steps in one statement"),
  STORAGE(200_000_000, "stored values");

  private final long most;
  private final String unit;

  Limit(long most, String unit) {
    this.most = most;
    this.unit = unit;
  }

  /** Abandons and undoes the whole top-level statement. */
  public static final class Exceeded extends RuntimeException {
    private final Limit limit;

    private Exceeded(Limit limit) {
      super(null, null, false, false);
      this.limit = limit;
    }

    public Limit limit() {
      return limit;
    }
  }

  public boolean allows(long amount) {
    return amount >= 0 && amount <= most;
  }

  /** Throws {@link Exceeded} for too much. A negative amount has overflowed. */
  public void check(long amount) {
    if (!allows(amount)) {
      throw new Exceeded(this);
    }
  }

  public String message() {
    return String.format(
        Locale.ROOT, "This statement passes the limit of %,d %s, and is left out.", most, unit);
  }
}
