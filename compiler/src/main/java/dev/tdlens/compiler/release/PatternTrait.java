package dev.tdlens.compiler.release;

/** How releases differ in reading a target and its patterns. */
public enum PatternTrait implements LlvmRelease.Trait {
  /** A tie needs a blank after its {@code =} as well as before it. */
  SPACED_TIES(19),
  /** A register class's {@code AllocationPriority} must fit five bits. */
  SMALL_ALLOCATION_PRIORITIES(19),
  /** Literals of 32 bits and more must fit their type, as narrower ones always had to. */
  WIDE_LITERAL_CHECK(20),
  /** Intrinsics are numbered by name alone within the target-specific ones. */
  INTRINSICS_BY_NAME(20),
  /** Register classes are inferred in the order in which sub-register indices compose. */
  COMPOSED_CLASS_INFERENCE(21),
  /** The extension kind of an atomic load is tested, where before it never matched. */
  ATOMIC_EXTENSION_CHECKS(21),
  /** A register class's {@code CopyCost} must fit a byte. */
  BYTE_COPY_COSTS(22),
  /** {@code SUBREG_TO_REG} has no operand for the bits outside the sub-register. */
  TWO_OPERAND_SUBREG_TO_REG(23),
  /** The parts that tile a register must not be larger than it. */
  PARTS_FIT_REGISTER(23),
  /** A pattern is not copied for each hardware mode: the table looks its types up by mode. */
  MODES_IN_TABLE(23),
  /** Artificial registers do not tell inferred register classes apart. */
  CLASSES_OF_REAL_REGISTERS(23),
  /** An inferred register class does not take a shortened name that another class has. */
  DISTINCT_CLASS_NAMES(23);

  private final int since;

  PatternTrait(int since) {
    this.since = since;
  }

  @Override
  public int since() {
    return since;
  }
}
