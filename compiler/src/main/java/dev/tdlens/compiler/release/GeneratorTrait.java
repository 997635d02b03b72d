package dev.tdlens.compiler.release;

/** How releases differ in what their back ends for schedules, expansions and tables reject. */
public enum GeneratorTrait implements LlvmRelease.Trait {
  /** The writes that a {@code ReadAdvance} names must be in use. */
  VALID_WRITES_IN_USE(19),
  /** {@code -gen-instr-info} writes the test of the features that an instruction needs. */
  FEATURES_IN_INSTRUCTION_INFO(15),
  /** No two features and no two processors may have one name. */
  DISTINCT_SUBTARGET_NAMES(20),
  /** There is a {@code -gen-sd-node-info}. */
  NODE_INFO(20),
  /** A second {@code WriteRes} or {@code ReadAdvance} is rejected even if nothing uses it. */
  SINGLE_BINDINGS(21),
  /** An expansion's compound operands are matched part by part. */
  EXPANSIONS_BY_PART(21),
  /** A {@code CompressPat} lists the parts of operands, and never a tied operand. */
  COMPRESSIONS_BY_PART(22),
  /** {@code -gen-register-bank} needs a bank. */
  BANK_REQUIRED(24);

  private final int since;

  GeneratorTrait(int since) {
    this.since = since;
  }

  @Override
  public int since() {
    return since;
  }
}
