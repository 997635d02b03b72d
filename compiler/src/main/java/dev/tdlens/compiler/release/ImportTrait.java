package dev.tdlens.compiler.release;

/** How releases differ in the patterns that GlobalISel imports. */
public enum ImportTrait implements LlvmRelease.Trait {
  /** A result may pass a bare name, if it is that of an operand of the source's root. */
  BARE_NAMES_OF_ROOT(18),
  /** A result may pass any bare name or an {@code iPTR}, and leave an optional output unused. */
  LENIENT_RESULTS(20),
  /** A pattern on {@code bf16} is passed over, unless types tell it from {@code f16}. */
  NO_BFLOAT(21),
  /** A result may use the operand of a {@code G_BLOCK_ADDR}. */
  BLOCK_ADDRESSES(24),
  /** A saturating conversion is imported if it saturates to the width of its result. */
  SATURATION_BY_TYPE(24),
  /** A metadata operand needs no low-level type. */
  METADATA_OPERANDS(24),
  /** A {@code REG_SEQUENCE} with an index that its class lacks is skipped, and is no crash. */
  CHECKED_SEQUENCES(24);

  private final int since;

  ImportTrait(int since) {
    this.since = since;
  }

  @Override
  public int since() {
    return since;
  }
}
