package dev.tdlens.compiler.check.meaning;

import dev.tdlens.compiler.check.rule.PatternPlaces;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.isel.meaning.Lesson;
import dev.tdlens.grammar.text.Span;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Points at the patterns and comments that say what instructions compute. */
public final class LessonPlaces {
  private LessonPlaces() {}

  /** Where a lesson was written. */
  public static Span of(Lesson lesson) {
    return lesson.entry() == null ? lesson.def().span() : PatternPlaces.of(lesson.entry());
  }

  /** The finding, also showing each lesson. One line speaks once of each instruction. */
  public static Diagnostic showing(Diagnostic finding, List<Lesson> lessons) {
    Diagnostic shown = finding;
    Set<List<Object>> seen = new HashSet<>();
    for (Lesson lesson : lessons) {
      if (seen.add(List.of(of(lesson), lesson.instruction().def()))) {
        shown = shown.withRelated(lesson.statement(), of(lesson));
      }
    }
    return shown;
  }
}
