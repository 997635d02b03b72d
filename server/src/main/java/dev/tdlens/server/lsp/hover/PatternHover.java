package dev.tdlens.server.lsp.hover;

import dev.tdlens.compiler.isel.matcher.MatcherTable;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.isel.reach.DeadEntries;
import dev.tdlens.compiler.isel.reach.DeadEntry;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.grammar.text.Span;
import dev.tdlens.server.lsp.display.Excerpts;
import dev.tdlens.server.lsp.panel.ShownPattern;
import dev.tdlens.server.lsp.protocol.Markup;
import dev.tdlens.server.lsp.session.Results;
import dev.tdlens.server.lsp.session.Snapshot;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Writes what some defs select. However many entries they have, one is shown in full and a few more
 * get a line each.
 */
record PatternHover(Card card) {
  private static final int WIDTH = 400;

  /** Returns the def of the entry that is shown in full, if there is an entry. */
  Optional<Def> write(List<Def> defs) {
    Snapshot snapshot = card.snapshot();
    List<PatternEntry> entries = snapshot.entriesOf(defs);
    ShownPattern pattern = ShownPattern.among(defs, snapshot, card.cursor()).orElse(null);
    if (pattern == null) {
      return Optional.empty();
    }
    Optional<MatcherTable> table = snapshot.results().flatMap(Results::table);
    PatternEntry shown = snapshot.entriesOf(List.of(pattern.def())).get(0);
    if (table.isPresent()) {
      shown = new RunHover(card).write(pattern).orElse(shown);
      new RowsHover(card, table.get()).write(shown, entries);
    } else {
      card.in(Card.Section.RUN)
          .text("The matcher table is still being built. Hover again for a run and the rows.");
    }
    describe(shown, entries.size(), card.in(Card.Section.PATTERN));
    deadEntries(entries);
    new ImportHover(card).write(shown);
    new MeaningHover(card).pattern(shown.def());
    return Optional.of(shown.def());
  }

  /** What is known of an entry without the table, a line for each thing. */
  private void describe(PatternEntry entry, int count, Markup out) {
    out.tablegen(tree(entry.source()) + "\n  -> " + tree(entry.result()));
    out.paragraph(summary(entry, count));
  }

  /** A rule speaks only when every entry is dead, so the others are told of here. */
  private void deadEntries(List<PatternEntry> entries) {
    Optional<DeadEntries> all = card.snapshot().results().flatMap(last -> last.analysis().dead());
    List<DeadEntry> dead =
        entries.stream().flatMap(entry -> all.flatMap(known -> known.of(entry)).stream()).toList();
    if (!dead.isEmpty()) {
      DeadEntry first = dead.get(0);
      String by = all.orElseThrow().selectors().qualifier();
      String title =
          entries.size() == 1
              ? "Never selected" + by + ":"
              : dead.size() + " of " + entries.size() + " entries are never selected" + by + ".";
      String which =
          entries.size() == 1
              ? ""
              : "For " + Excerpts.shorten(first.entry().source().toString()) + ", ";
      card.in(card.in(Card.Section.VERDICT).isEmpty() ? Card.Section.VERDICT : Card.Section.PATTERN)
          .titled(title, which + Excerpts.shorten(first.describe(), WIDTH) + ".");
    }
  }

  private Markup.Phrase summary(PatternEntry entry, int count) {
    Markup.Phrase line = card.phrase().text("Complexity " + entry.priority().complexity());
    if (!entry.predicates().isEmpty()) {
      line.text(
          ", needs "
              + entry.predicates().stream().map(Def::label).collect(Collectors.joining(" and ")));
    }
    line.text(count > 1 ? ", 1 of " + count + " entries" : "");
    List<Span> places = entry.def().locations();
    if (places.size() > 1) {
      card.place(line, ", written at ", places.get(0));
      card.place(line, ", copied at ", places.get(places.size() - 1));
    }
    return line.text(".");
  }

  private static String tree(PatternNode root) {
    return Excerpts.shorten(root.withTypes(), WIDTH);
  }
}
