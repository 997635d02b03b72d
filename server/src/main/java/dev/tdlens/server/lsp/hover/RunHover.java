package dev.tdlens.server.lsp.hover;

import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.reach.DeadEntry;
import dev.tdlens.compiler.isel.run.Run;
import dev.tdlens.compiler.isel.run.Sample;
import dev.tdlens.server.lsp.display.Excerpts;
import dev.tdlens.server.lsp.panel.Backends;
import dev.tdlens.server.lsp.protocol.Markup;
import java.util.ArrayList;
import java.util.List;

/** Writes whether a pattern wins its sample, and the run that shows it. */
record RunHover(Card card) {
  private static final int LINES = 14;

  void write(PatternEntry entry) {
    Markup verdict = card.in(Card.Section.VERDICT);
    Sample sample = Backends.runner(card.snapshot()).sample(entry);
    if (!(sample instanceof Sample.Selected selected)) {
      verdict.titled("No sample run:", ((Sample.Unavailable) sample).reason() + ".");
      return;
    }
    Run run = selected.run();
    if (selected.selectsItself()) {
      verdict.titled("This pattern wins.", "");
    } else {
      PatternEntry winner = selected.winner();
      Markup.Phrase line =
          card.phrase().bold("This pattern loses").text(" to " + DeadEntry.nameOf(winner));
      verdict.paragraph(
          card.place(line, " at ", winner.def().span()).text(". " + selected.defeat()));
    }
    run.faults().stream().limit(2).forEach(fault -> verdict.titled("Fault:", fault.message()));
    List<String> lines = new ArrayList<>(run.input().dump());
    lines.add(
        "// selects "
            + (run.opcodes().isEmpty() ? "no instruction" : String.join(", ", run.opcodes()))
            + (run.features().isEmpty() ? "" : " with +" + String.join(",+", run.features())));
    Markup out = card.in(Card.Section.RUN);
    out.code(
        "", String.join("\n", Excerpts.elide(lines, LINES, line -> line, more -> "// " + more)));
    selected.rewrites().stream()
        .limit(1)
        .forEach(change -> out.text("Before selection: " + change.description()));
  }
}
