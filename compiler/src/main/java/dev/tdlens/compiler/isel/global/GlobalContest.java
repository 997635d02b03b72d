package dev.tdlens.compiler.isel.global;

import dev.tdlens.compiler.isel.global.mir.Banks;
import dev.tdlens.compiler.isel.global.mir.GenericCover;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.isel.pattern.tree.PatternSet;
import dev.tdlens.compiler.record.BitValue;
import dev.tdlens.compiler.record.Def;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Plays again in GlobalISel the contest that an entry has lost in SelectionDAG. Only the entry and
 * its winners are imported.
 *
 * @param hasAllDeclarations whether the importer has the equivalents that the build gives
 *     GlobalISel. If not, a wider root may declare what seems to be lacking
 */
record GlobalContest(
    Importer importer, Banks banks, PatternSet patterns, boolean hasAllDeclarations) {

  GlobalFate fateOf(PatternEntry entry, List<PatternEntry> winners) {
    EntryImport own = importer.importOf(entry, patterns);
    if (own.match() == null || !own.skips().stream().allMatch(this::mayBeMended)) {
      return GlobalFate.SKIPPED;
    }
    Optional<String> chance =
        winners.isEmpty()
            ? Optional.of("it has a legalizer of its own")
            : winners.stream()
                .flatMap(winner -> Stream.ofNullable(chanceAgainst(winner, own)))
                .findFirst();
    if (chance.isEmpty()) {
      return GlobalFate.LOSES;
    }
    return GlobalFate.mayBeUsed(
        own.isImported()
            ? chance.get()
            : chance.get()
                + ", and its root may declare an equivalent of '"
                + own.skips().get(0).subject()
                + "'");
  }

  private boolean mayBeMended(Skip skip) {
    return !hasAllDeclarations && skip.reason().wantsDeclaration();
  }

  /** Why an entry may get past one winner, as a clause; null if it cannot. */
  private @Nullable String chanceAgainst(PatternEntry winner, EntryImport own) {
    EntryImport rival = importer.importOf(winner, patterns);
    if (rival.match() == null || !lacksOf(own).containsAll(lacksOf(rival))) {
      return "it does not import the other";
    }
    String gap = new GenericCover(banks).gap(rival.match(), Objects.requireNonNull(own.match()));
    if (gap != null) {
      return gap;
    } else if (!new PointerCasts(winner.def()).isComplete()
        || !new PointerCasts(own.entry().def()).isComplete()) {
      return "it tells pointers from integers";
    } else if (looksThroughCopies(own.entry()) && !looksThroughCopies(winner)) {
      return "only this one looks through copies";
    }
    boolean first = new RuleOrder(patterns.target().records()).compare(own, rival) < 0;
    return first && !TwinEntries.areTwins(winner, own.entry()) ? "it tries this one first" : null;
  }

  private static List<String> lacksOf(EntryImport imported) {
    return imported.skips().stream().map(Skip::cause).toList();
  }

  private static boolean looksThroughCopies(PatternEntry entry) {
    return ignoresCopies(entry.def()) || looksThroughCopies(entry.source());
  }

  private static boolean looksThroughCopies(PatternNode node) {
    return (node.fragment() != null && ignoresCopies(node.fragment().def()))
        || node.children().stream().anyMatch(GlobalContest::looksThroughCopies);
  }

  private static boolean ignoresCopies(Def def) {
    return def.find("GIIgnoreCopies") == BitValue.ONE;
  }
}
