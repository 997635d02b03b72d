package dev.tdlens.server.lsp.hover;

import dev.tdlens.compiler.check.meaning.LessonPlaces;
import dev.tdlens.compiler.isel.meaning.Lesson;
import dev.tdlens.compiler.isel.meaning.Proof;
import dev.tdlens.compiler.isel.meaning.Prover;
import dev.tdlens.compiler.isel.meaning.TreeText;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.server.lsp.display.Excerpts;
import dev.tdlens.server.lsp.protocol.Markup;
import java.util.List;
import java.util.Optional;

/** Writes what an instruction computes, and whether a pattern's result computes its source. */
record MeaningHover(Card card) {
  private static final int LESSONS = 3;
  private static final int WIDTH = 400;

  private Optional<Prover> prover() {
    return card.snapshot().results().flatMap(results -> results.analysis().prover());
  }

  void instruction(Def def) {
    List<Lesson> lessons = prover().map(prover -> prover.lessonsOn(def)).orElse(List.of());
    card.in(Card.Section.MEANING)
        .lines(lessons.stream().limit(LESSONS).map(this::line).toList())
        .text(lessons.size() > LESSONS ? "and " + (lessons.size() - LESSONS) + " more" : "");
  }

  private Markup.Phrase line(Lesson lesson) {
    Markup.Phrase line =
        card.phrase()
            .code(Excerpts.shorten(lesson.use(), WIDTH))
            .text(" computes ")
            .code(Excerpts.shorten(TreeText.of(lesson.source()), WIDTH));
    String by = lesson.entry() == null ? ", by the comment at " : ", by the pattern at ";
    return card.place(line, by, LessonPlaces.of(lesson)).text(".");
  }

  /** A refutation stands at the top, and any other verdict with the pattern. */
  void pattern(Def def) {
    prover()
        .flatMap(prover -> prover.judge(def))
        .map(Prover.Judged::proof)
        .ifPresent(
            proof -> {
              if (proof.kind() == Proof.Kind.REFUTED) {
                card.in(Card.Section.VERDICT)
                    .titled("Wrong result:", Excerpts.shorten(proof.refutation(), WIDTH) + ".");
              } else {
                card.in(Card.Section.PATTERN).titled("Result:", proof.describe() + ".");
              }
            });
  }
}
