package dev.tdlens.server.lsp.rename;

import dev.tdlens.server.lsp.index.NameSearch;
import dev.tdlens.server.lsp.index.NameTarget;
import dev.tdlens.server.lsp.index.Occurrence;
import dev.tdlens.server.lsp.protocol.Ranges;
import dev.tdlens.server.lsp.session.Snapshot;
import dev.tdlens.server.workspace.Finding;
import java.util.List;
import java.util.Optional;
import org.eclipse.lsp4j.Range;

/** Renames a name in every root that can see it, or says why that cannot be done safely. */
public final class Rename {
  private Rename() {}

  /**
   * Nothing where there is no name; a {@link Refusal} where syntax shows that it cannot be renamed.
   * Neither this nor the rename reads the last analysis, so one that ends between them changes
   * nothing.
   */
  public static Optional<Range> prepare(Snapshot snapshot, int offset) {
    Optional<Occurrence> here = snapshot.file().occurrenceAt(offset);
    here.map(Occurrence::symbol)
        .ifPresent(
            symbol -> Obstacles.check(List.of(symbol), snapshot, snapshot.searchFor(symbol)));
    return here.map(name -> Ranges.of(name.location()));
  }

  public static Optional<List<Finding.Edit>> edits(Snapshot snapshot, int offset, String typed) {
    return snapshot.file().occurrenceAt(offset).map(here -> edits(here.symbol(), typed, snapshot));
  }

  private static List<Finding.Edit> edits(NameTarget symbol, String typed, Snapshot snapshot) {
    boolean operand = symbol.kind() == NameTarget.Kind.OPERAND;
    String name = operand && typed.startsWith("$") ? typed.substring(1) : typed;
    NewName.checkSpelling(name, operand);
    NameSearch search = snapshot.searchFor(symbol);
    Obstacles.check(List.of(symbol), snapshot, search);
    Trial trial = new Trial(snapshot.sources());
    BoundNames bound = BoundNames.of(symbol, search, trial);
    // The files that are edited may belong to roots that do not hold the declaration.
    for (NameSearch wider = snapshot.searchIn(bound.files());
        wider.roots().size() > search.roots().size();
        wider = snapshot.searchIn(bound.files())) {
      search = wider;
      bound = BoundNames.of(symbol, search, trial);
    }
    Obstacles.check(bound.symbols(), snapshot, search);
    List<Finding.Edit> edits =
        bound.places().stream().map(place -> new Finding.Edit(place, name)).toList();
    if (!name.equals(symbol.name())) {
      NewName.checkFree(name, bound, search);
      trial.check(new Renaming(symbol, name), edits, search);
    }
    return edits;
  }
}
