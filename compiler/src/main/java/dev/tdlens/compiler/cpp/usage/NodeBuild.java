package dev.tdlens.compiler.cpp.usage;

import dev.tdlens.grammar.text.Span;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * A call that builds a node with a literal opcode.
 *
 * @param results its types, in order; none if they are not spelt out
 * @param hasChain whether {@code MVT::Other} is among its types, if they are spelt out; or else
 *     true if its first operand is the result of a call that makes a chain
 * @param operands how many it passes, chain and glue included, if they are listed one by one
 * @param mayEndInFlags whether the last of those may be the node's flags, and so no operand
 * @param endsInGlue whether its last operand is known to be glue
 * @param accessesMemory whether it is given a memory operand
 * @param isReturned whether its function returns it as it is
 */
public record NodeBuild(
    Span place,
    List<Result> results,
    Optional<Boolean> hasChain,
    OptionalInt operands,
    boolean mayEndInFlags,
    boolean endsInGlue,
    boolean accessesMemory,
    boolean isReturned) {
  /** What the text tells of one of a node's types. */
  public enum Result {
    VALUE,
    CHAIN,
    GLUE,
    UNKNOWN
  }
}
