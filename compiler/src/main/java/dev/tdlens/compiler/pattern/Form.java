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

  /** See {@link Roots}. A variant has that of the form that it is made from. */
  final String root;

  /** One for each hardware mode in which it has types. */
  final PatternEntry[] entries;

  /** Whether the entries are copies for hardware modes. */
  final boolean byMode;

  /** Agrees with that of any form that {@link #makesNeedless} this one. */
  final int sourceHash;

  /** The def's {@code Predicates}; LLVM compares the lists themselves, element type included. */
  private final ListValue predicates;

  private final List<String> repeatedNames;

  Form(
      PatternEntry.Origin origin,
      PatternNode source,
      ListValue predicates,
      List<String> repeatedNames,
      List<PatternEntry> entries) {
    this.origin = origin;
    this.source = source;
    root = Roots.of(source);
    this.predicates = predicates;
    this.repeatedNames = repeatedNames;
    this.entries = entries.toArray(new PatternEntry[0]);
    byMode = !entries.isEmpty() && entries.get(0).mode() != null;
    int predicateSet = 0;
    for (int i = 0; i < origin.predicates().size(); i++) {
      boolean first = origin.predicates().indexOf(origin.predicates().get(i)) == i;
      predicateSet += first ? origin.predicates().get(i).hashCode() : 0;
    }
    sourceHash = 31 * source.shapeHash() + predicateSet;
  }

  /** Whether LLVM leaves out a variant because this form is there, whatever its result. */
  boolean makesNeedless(Form variant) {
    return predicates.equals(variant.predicates)
        && Shapes.sameSource(variant.source, source, variant.repeatedNames);
  }
}
