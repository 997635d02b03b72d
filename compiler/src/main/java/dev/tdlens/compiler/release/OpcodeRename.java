package dev.tdlens.compiler.release;

/** The generic opcodes that LLVM renamed, each under its newest name. */
public enum OpcodeRename implements LlvmRelease.Trait {
  GET_ROUNDING(16, "FLT_ROUNDS_"),
  UADDO_CARRY(17, "ADDCARRY"),
  USUBO_CARRY(17, "SUBCARRY"),
  CTLZ_ZERO_POISON(23, "CTLZ_ZERO_UNDEF"),
  CTTZ_ZERO_POISON(23, "CTTZ_ZERO_UNDEF"),
  VP_CTLZ_ZERO_POISON(23, "VP_CTLZ_ZERO_UNDEF"),
  VP_CTTZ_ZERO_POISON(23, "VP_CTTZ_ZERO_UNDEF"),
  VP_CTTZ_ELTS_ZERO_POISON(23, "VP_CTTZ_ELTS_ZERO_UNDEF");

  private final int since;
  private final String formerName;

  OpcodeRename(int since, String formerName) {
    this.since = since;
    this.formerName = formerName;
  }

  @Override
  public int since() {
    return since;
  }

  /** The name after {@code ISD::} in the releases before. */
  public String formerName() {
    return formerName;
  }
}
