package dev.tdlens.compiler.pattern;

import dev.tdlens.compiler.record.ListValue;
import java.util.List;

/**
 * One alternative or variant of a def's source, before hardware modes are told apart. Whether a
 * variant gets into the table depends on all other patterns; its entries are made in any case.
 */
final class Form {
  final PatternEntry.Origin origin;
  final PatternNode source;

  /** The def's {@code Predicates}; LLVM compares the lists themselves, element type included. */
  final ListValue predicates;

  final List<String> repeatedNames;

  /** One for each hardware mode in which it has types. */
  final List<PatternEntry> entries;

  /** Whether the entries are copies for hardware modes. */
  final boolean byMode;

  /** Agrees for forms with the same source and the same set of predicates. */
  final int hash;

  Form(
      PatternEntry.Origin origin,
      PatternNode source,
      ListValue predicates,
      List<String> repeatedNames,
      List<PatternEntry> entries) {
    this.origin = origin;
    this.source = source;
    this.predicates = predicates;
    this.repeatedNames = repeatedNames;
    this.entries = entries;
    byMode = !entries.isEmpty() && entries.get(0).mode() != null;
    int bits = 0;
    for (int i = 0; i < predicates.size(); i++) {
      int own = predicates.get(i).hashCode();
      bits = predicates.elements().indexOf(predicates.get(i)) == i ? bits + own : bits;
    }
    hash = source.shapeHash() * 31 + bits;
  }
}
