package dev.tdlens.compiler.isel.pattern.expand;

import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.isel.pattern.tree.Roots;
import dev.tdlens.compiler.isel.pattern.tree.TreeEquality;
import dev.tdlens.compiler.record.ListValue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One alternative or variant of a def's source, before hardware modes are told apart. Whether a
 * variant gets into the table depends on all other patterns; its entries are made in any case.
 */
public final class Form {
  public final PatternEntry.Origin origin;
  final PatternNode source;

  /** See {@link Roots}. A variant has that of the form that it is made from. */
  public final String root;

  /** One for each hardware mode in which it has types. */
  public final PatternEntry[] entries;

  /** What the matcher table has of the form: those entries, or the one that they all share. */
  public final PatternEntry[] inTable;

  /** Whether the entries are copies for hardware modes. */
  public final boolean byMode;

  /** Agrees with that of any form that {@link #makesNeedless} this one. */
  public final int sourceHash;

  /** The def's {@code Predicates}; LLVM compares the lists themselves, element type included. */
  private final ListValue predicates;

  private final List<String> repeatedNames;

  Form(
      PatternEntry.Origin origin,
      PatternNode source,
      ListValue predicates,
      List<String> repeatedNames,
      List<PatternEntry> entries,
      @Nullable PatternEntry shared) {
    this.origin = origin;
    this.source = source;
    root = Roots.of(source);
    this.predicates = predicates;
    this.repeatedNames = repeatedNames;
    this.entries = entries.toArray(new PatternEntry[0]);
    inTable = shared == null ? this.entries : new PatternEntry[] {shared};
    byMode = !entries.isEmpty() && entries.get(0).isModeCopy();
    int predicateSet = 0;
    for (int i = 0; i < origin.predicates().size(); i++) {
      boolean first = origin.predicates().indexOf(origin.predicates().get(i)) == i;
      predicateSet += first ? origin.predicates().get(i).hashCode() : 0;
    }
    sourceHash = 31 * source.shapeHash() + predicateSet;
  }

  /** Whether LLVM leaves out a variant because this form is there, whatever its result. */
  public boolean makesNeedless(Form variant) {
    return predicates.equals(variant.predicates)
        && TreeEquality.sameSource(variant.source, source, variant.repeatedNames);
  }
}
