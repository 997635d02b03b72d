package dev.tdlens.compiler.cpp.usage;

import dev.tdlens.grammar.text.Span;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * A call that builds a node with a literal opcode.
 *
 * @param hasChain whether {@code MVT::Other} is among its types, if they are spelt out; or else
 *     true if its first operand is the result of a call that makes a chain
 * @param operands how many it passes, chain and glue included, if they are listed one by one
 * @param mayEndInFlags whether the last of those may be the node's flags, and so no operand
 */
public record NodeBuild(
    Span place, Optional<Boolean> hasChain, OptionalInt operands, boolean mayEndInFlags) {}
