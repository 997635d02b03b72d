package dev.tdlens.compiler.check.rule;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.History;
import dev.tdlens.grammar.text.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the place to edit in a def that classes and multiclasses have put together. */
public final class RecordPlaces {
  private RecordPlaces() {}

  /**
   * A finding about a def that lies anywhere in its source, also pointing at its head. The
   * statement that instantiates it is added when findings are merged.
   */
  public static Diagnostic within(Def def, Diagnostic finding) {
    Span head = def.span();
    boolean isAdded = def.locations().size() == 1 && !head.anchor().equals(finding.span().anchor());
    return isAdded || head.equals(finding.span())
        ? finding
        : finding.withRelated("in this record", head);
  }

  /** The {@code let} of a field in or around a def; else its head. */
  public static Span ownPlaceOf(Def def, String field) {
    Span let = def.ownLetOf(field);
    return let == null ? def.span() : let;
  }

  /** Where a field is declared; the def's head if it is not. */
  public static Span declarationOf(Def def, String field) {
    return def.writesTo(field).stream()
        .filter(write -> write.writer() == History.Writer.DECLARATION)
        .map(History.Write::span)
        .reduce((earlier, later) -> later)
        .orElse(def.span());
  }

  /** The pieces of source that made a def, from those that are its own to those that most share. */
  public static List<Span> sourcesOf(Def def) {
    List<Span> spans = new ArrayList<>(def.locations());
    addSteps(def.history(), spans);
    return spans;
  }

  private static void addSteps(@Nullable History history, List<Span> spans) {
    List<History.Inherit> parents = new ArrayList<>();
    for (History step = history; step != null; step = step.earlier()) {
      if (step instanceof History.Inherit parent) {
        spans.add(parent.span());
        parents.add(parent);
      } else if (step instanceof History.Write write) {
        spans.add(write.span());
      }
    }
    parents.forEach(parent -> addSteps(parent.ofClass(), spans));
  }
}
