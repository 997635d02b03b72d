package dev.tdlens.compiler.release;

/** How releases differ in reading encodings and assembly syntax. */
public enum McTrait implements LlvmRelease.Trait {
  /** An operand of several parts is decoded by one method, or else by its named parts. */
  COMPOUND_DECODERS(16),
  /** A decoder conflict fails the run, where before it was only printed. */
  FATAL_CONFLICTS(21),
  /** The disassembler needs bits for each operand, and an {@code Inst} that suits the size. */
  STRICT_DECODERS(22),
  /** Encodings of variable length are first told apart by the bits that all of them have. */
  SHORTEST_ENCODING_FIRST(22),
  /** An alias gives the parts of an operand in a dag of their own, and not one after another. */
  NESTED_ALIAS_OPERANDS(22);

  private final int since;

  McTrait(int since) {
    this.since = since;
  }

  @Override
  public int since() {
    return since;
  }
}
