package dev.tdlens.compiler.pattern;

import dev.tdlens.compiler.record.ListValue;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One alternative or variant of a def's source, before hardware modes are told apart. Whether a
 * variant gets into the table depends on all other patterns; its entries are made in any case.
 */
final class Form {
  final PatternEntry.Origin origin;
  final PatternNode source;

  /** One for each hardware mode in which it has types. */
  final PatternEntry[] entries;

  /** Whether the entries are copies for hardware modes. */
  final boolean byMode;

  /** Agrees with that of any form that {@link #makesNeedless} this one. */
  final int sourceHash;

  /** Agrees with that of any form that this one {@link #duplicates}. */
  final int rewriteHash;

  /** The def's {@code Predicates}; LLVM compares the lists themselves, element type included. */
  private final ListValue predicates;

  private final List<String> repeatedNames;

  /** Spares comparing the same two forms again after each edit. */
  private @Nullable Form knownTwin;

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
    this.entries = entries.toArray(new PatternEntry[0]);
    byMode = !entries.isEmpty() && entries.get(0).mode() != null;
    int predicateSet = 0;
    for (int i = 0; i < origin.predicates().size(); i++) {
      boolean first = origin.predicates().indexOf(origin.predicates().get(i)) == i;
      predicateSet += first ? origin.predicates().get(i).hashCode() : 0;
    }
    sourceHash = 31 * source.shapeHash() + predicateSet;
    rewriteHash = sourceHash + (entries.isEmpty() ? 0 : Shapes.resultHash(entries.get(0).result()));
  }

  /** Whether LLVM leaves out a variant because this form is there, whatever its result. */
  boolean makesNeedless(Form variant) {
    return predicates.equals(variant.predicates)
        && Shapes.sameSource(variant.source, source, variant.repeatedNames);
  }

  /** Whether this form selects the same, in the same cases, as one of another def. */
  boolean duplicates(Form other) {
    if (other == knownTwin) {
      return true;
    }
    boolean same =
        !origin.def().equals(other.origin.def())
            && origin.addedComplexity() == other.origin.addedComplexity()
            && entries.length > 0
            && entries.length == other.entries.length
            && Set.copyOf(origin.predicates()).equals(Set.copyOf(other.origin.predicates()));
    for (int i = 0; same && i < entries.length; i++) {
      same =
          Objects.equals(entries[i].mode(), other.entries[i].mode())
              && Shapes.sameRewrite(entries[i], other.entries[i]);
    }
    knownTwin = same ? other : null;
    return same;
  }
}
