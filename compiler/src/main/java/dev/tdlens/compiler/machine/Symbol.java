package dev.tdlens.compiler.machine;

import dev.tdlens.compiler.record.Def;

/** What stands at a node of a pattern: its operator, or its value if it is a leaf. */
public sealed interface Symbol permits Symbol.Defined, Symbol.Literal, Symbol.Wildcard {
  /** A symbol that a def gives its meaning. */
  sealed interface Defined extends Symbol
      permits Atom, ComplexPattern, Fragment, Instruction, Intrinsic, SdNode, Transform {
    Def def();

    /** The def's name, without the number of an anonymous one. */
    default String name() {
      return def().name();
    }
  }

  /** An integer leaf. */
  record Literal(long value) implements Symbol {}

  /** A leaf that is only a name, as in {@code $x} or {@code ?:$x}. */
  enum Wildcard implements Symbol {
    ANY
  }
}
