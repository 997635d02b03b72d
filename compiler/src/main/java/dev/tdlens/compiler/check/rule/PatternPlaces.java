package dev.tdlens.compiler.check.rule;

import dev.tdlens.compiler.isel.pattern.tree.EntryKey;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.StableNames;
import dev.tdlens.grammar.text.Span;
import java.util.List;

/** Chooses where a finding on a whole pattern stands, and what it calls the pattern. */
public final class PatternPlaces {
  private PatternPlaces() {}

  /**
   * The source dag if the def's own statement holds it. A dag that a class builds serves many defs,
   * and says nothing about one of them; then it is the def.
   */
  public static Span of(Def def, Span source) {
    for (Span location : def.locations()) {
      if (location.anchor().equals(source.anchor())) {
        return source;
      }
    }
    return def.span();
  }

  public static Span of(PatternEntry entry) {
    return of(entry.def(), entry.span());
  }

  /** Where to show an entry's rival, which may come from the very same line of a multiclass. */
  public static Span ofRival(PatternEntry rival, PatternEntry entry) {
    List<Span> locations = rival.def().locations();
    return of(rival).equals(of(entry)) ? locations.get(locations.size() - 1) : of(rival);
  }

  /** The statement that makes a def: the outermost defm, or else the def itself. */
  public static Span statementOf(Def def) {
    return def.locations().get(def.locations().size() - 1);
  }

  /**
   * What makes a winner beat an entry. That is the winner's statement, unless one {@code defm}
   * makes both: then each {@code defm} of that multiclass repeats a fault of the winner's line.
   */
  public static Span causeOfLoss(PatternEntry winner, PatternEntry entry) {
    Span statement = statementOf(winner.def());
    return statement.equals(statementOf(entry.def())) ? of(winner) : statement;
  }

  /** What a baseline knows an entry's def by: its name, or else what the entry says. */
  public static String keyOf(PatternEntry entry) {
    return entry.def().hasOwnName()
        ? entry.def().name()
        : EntryKey.contentOf(entry, new StableNames());
  }

  /** A def as the subject of a sentence. */
  public static String subject(Def def) {
    return !def.hasOwnName() ? "This pattern" : "The pattern of '" + def.name() + "'";
  }
}
