package dev.tdlens.server.lsp.hover;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.run.Headline;
import dev.tdlens.compiler.isel.run.Request;
import dev.tdlens.compiler.isel.run.Run;
import dev.tdlens.compiler.isel.run.Sample;
import dev.tdlens.compiler.isel.run.emit.MachineBlock;
import dev.tdlens.compiler.isel.run.input.InputException;
import dev.tdlens.compiler.isel.run.select.Fault;
import dev.tdlens.compiler.isel.run.select.Match;
import dev.tdlens.compiler.render.Places;
import dev.tdlens.server.lsp.display.Excerpts;
import dev.tdlens.server.lsp.panel.Backends;
import dev.tdlens.server.lsp.panel.ShownPattern;
import dev.tdlens.server.lsp.protocol.Markup;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Writes whether a pattern wins its sample, and the run that shows it. */
record RunHover(Card card) {
  private static final int WIDTH = 400;
  private static final int CODE_LINES = 6;
  private static final int FAULTS = 2;

  /** Returns the entry that the run is about, if there is a run. */
  Optional<PatternEntry> write(ShownPattern shown) {
    Markup verdict = card.in(Card.Section.VERDICT);
    Sample sample = shown.sample(card.snapshot());
    if (!(sample instanceof Sample.Found found)) {
      verdict.titled("No sample run:", ((Sample.Unavailable) sample).reason() + ".");
      return Optional.empty();
    }
    Run run;
    try {
      run = Backends.runner(card.snapshot()).run(Request.of(found.input()), List.of(shown.def()));
    } catch (InputException unreadable) {
      verdict.titled("No sample run:", String.valueOf(unreadable.getMessage()));
      return Optional.empty();
    }
    verdict.paragraph(headline(run.headline()));
    for (Fault fault :
        run.faults().stream().filter(fault -> tells(fault, run)).limit(FAULTS).toList()) {
      verdict.titled("Fault:", fault.message());
    }
    story(found.input(), run, card.in(Card.Section.RUN));
    return Optional.of(Objects.requireNonNullElse(run.headline().entry(), found.entry()));
  }

  /** An operand that the table leaves to C++ says nothing against a pattern that has won. */
  private static boolean tells(Fault fault, Run run) {
    return fault.kind() != Fault.Kind.UNSELECTED || run.headline().kind() != Headline.Kind.WINS;
  }

  private Markup.Phrase headline(Headline headline) {
    Markup.Phrase line = card.phrase().bold(headline.title());
    PatternEntry winner = headline.winner();
    if (winner != null) {
      card.place(line, " at ", Places.spanOf(winner));
    }
    line.text(". " + Excerpts.shorten(headline.reason(), WIDTH));
    Match.NearMiss miss = headline.miss();
    return miss == null
        ? line
        : card.offset(line.text(" That is the row at "), miss.check()).text(".");
  }

  private void story(Diagnostic.Evidence input, Run run, Markup out) {
    MachineBlock emitted = run.emitted();
    List<String> code = emitted == null ? run.selection().after().dump() : emitted.lines();
    out.tablegen(
        Excerpts.shorten(input.dag(), WIDTH)
            + "\n  -> "
            + String.join(
                "\n     ",
                Excerpts.elide(code, CODE_LINES, Excerpts::shorten, more -> "// " + more)));
    List<String> setting =
        new ArrayList<>(run.features().stream().map(name -> "+" + name).toList());
    input.assumed().forEach((name, value) -> setting.add(name + "=" + value));
    String with =
        setting.isEmpty() ? "" : "With " + Excerpts.shorten(String.join(", ", setting)) + ". ";
    out.paragraph(card.runLink(card.phrase().text(with)));
  }
}
