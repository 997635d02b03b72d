package dev.tdlens.compiler.release;

/** What differs between releases in the matcher table. Releases before 19 use 19's encoding. */
public enum MatcherTrait implements LlvmRelease.Trait {
  /** A value type is a variable-length number, not one byte. */
  VARIABLE_LENGTH_TYPES(20),
  /** An emitted integer is sign-extended from its type's width. */
  SIGN_EXTENDED_INTEGERS(20, 23),
  /** A move to a sibling is preferred to checking that sibling from its parent. */
  EAGER_SIBLING_MOVES(21),
  /**
   * The C++ of a predicate gets the value {@code Op}, where before it got the node {@code Node}.
   */
  PREDICATES_TAKE_VALUES(21),
  /** A value type that fits one byte is listed by name, not by number. */
  NAMED_SHORT_TYPES(22),
  /** Signed values are SLEB128, where before the sign was rotated into the lowest bit. */
  LEB128_INTEGERS(22),
  /** Register class IDs and sub-register indices use the same opcodes as other integers. */
  UNIFIED_INTEGER_OPCODES(22),
  /** Of the opcodes that imply their flags, only the chained ones exist for no result. */
  FEWER_RESULTLESS_OPCODES(22),
  /** A scope that becomes part of another is not factored again first. */
  SINGLE_FACTORING(23),
  /** Tests of the types of two different results are not taken to exclude each other. */
  TYPE_TESTS_BY_RESULT(23),
  /** An instruction's operand slots stand in a second table, into which its row points. */
  SHARED_OPERAND_LISTS(23),
  /** The register of {@code zero_reg} is listed by name. */
  NAMED_NO_REGISTER(23);

  /** The oldest release whose table is reproduced exactly. */
  public static final LlvmRelease OLDEST_EXACT = new LlvmRelease(19);

  private final int since;
  private final int until;

  MatcherTrait(int since) {
    this(since, Integer.MAX_VALUE);
  }

  MatcherTrait(int since, int until) {
    this.since = since;
    this.until = until;
  }

  @Override
  public int until() {
    return until;
  }

  @Override
  public int since() {
    return since;
  }

  /** The release whose encoding stands in for the given one: itself, or the nearest known. */
  public static LlvmRelease encodingFor(LlvmRelease release) {
    int known = Math.min(release.major(), LlvmRelease.NEWEST.major());
    return new LlvmRelease(Math.max(known, OLDEST_EXACT.major()));
  }
}
