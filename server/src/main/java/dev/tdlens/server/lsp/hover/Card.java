package dev.tdlens.server.lsp.hover;

import dev.tdlens.compiler.isel.matcher.Row;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.grammar.text.Span;
import dev.tdlens.server.lsp.display.Excerpts;
import dev.tdlens.server.lsp.protocol.ClientAbility;
import dev.tdlens.server.lsp.protocol.Commands;
import dev.tdlens.server.lsp.protocol.Editor;
import dev.tdlens.server.lsp.protocol.Markup;
import dev.tdlens.server.lsp.protocol.Ranges;
import dev.tdlens.server.lsp.session.Snapshot;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentPositionParams;

/**
 * One hover while it is written. Its sections may be filled in any order, and come out in theirs.
 */
final class Card {
  /** From top to bottom. An editor shows the first few lines, so the answers come first. */
  enum Section {
    /** What the name under the cursor is. */
    NAME(""),
    /** Whether the pattern wins. */
    VERDICT(""),
    RUN("Sample run"),
    /** The typed trees, then a line for each thing that is known of the pattern. */
    PATTERN("Pattern"),
    GENERIC_MIR("Generic MIR"),
    ROWS("Table rows"),
    OTHER_ENTRIES("Other entries"),
    RECORDS("Records"),
    INSTRUCTION("Instruction"),
    MEANING("Meaning"),
    LATENCY("Latency"),
    /** What would push the verdict out of view, such as a doc comment. */
    DECLARATION("Declaration"),
    FINAL_VALUE("Final value"),
    FIELDS("Fields");

    private final String title;

    Section(String title) {
      this.title = title;
    }
  }

  private final Editor editor;
  private final Snapshot snapshot;
  private final int cursor;
  private final Map<Section, Markup> sections = new EnumMap<>(Section.class);

  Card(Editor editor, Snapshot snapshot, int cursor) {
    this.cursor = cursor;
    this.editor = editor;
    this.snapshot = snapshot;
  }

  Snapshot snapshot() {
    return snapshot;
  }

  int cursor() {
    return cursor;
  }

  /** Where a section is written. One that stays empty has no heading either. */
  Markup in(Section section) {
    return sections.computeIfAbsent(section, unused -> blank());
  }

  Markup.Phrase phrase() {
    return blank().phrase();
  }

  /** Adds a few words and a link such as {@code Instrs.td:12}, unless the place has been edited. */
  Markup.Phrase place(Markup.Phrase phrase, String before, Span span) {
    snapshot.now(span).ifPresent(at -> phrase.text(before).link(Excerpts.place(at), addressOf(at)));
    return phrase;
  }

  private Optional<String> addressOf(Location at) {
    return Optional.of(editor.uris().toUri(at.file()) + "#L" + at.line() + "," + at.column());
  }

  /** Adds a row's offset, which leads to the table where the editor can show it. */
  Markup.Phrase offset(Markup.Phrase phrase, Row row) {
    return phrase.link(
        Integer.toString(row.offset()),
        command(Commands.SHOW_OFFSET, Map.of("textDocument", document(), "offset", row.offset())));
  }

  /** Adds a link to the run panel, where the editor has one. */
  Markup.Phrase runLink(Markup.Phrase phrase) {
    TextDocumentPositionParams place =
        new TextDocumentPositionParams(document(), Ranges.position(snapshot.file().file(), cursor));
    return hasPanels()
        ? phrase.link(
            "Step through the run", command(Commands.inPanel(Commands.RUN_PATTERN), place))
        : phrase;
  }

  /** Whether offsets are links. */
  boolean hasPanels() {
    return editor.can(ClientAbility.PANELS);
  }

  private TextDocumentIdentifier document() {
    return new TextDocumentIdentifier(editor.uris().toUri(snapshot.file().file()));
  }

  private Optional<String> command(String name, Object argument) {
    return hasPanels() ? Optional.of(Commands.link(name, argument)) : Optional.empty();
  }

  Optional<MarkupContent> content() {
    Markup out = blank();
    sections.forEach(
        (section, body) -> {
          if (!body.isEmpty() && !section.title.isEmpty()) {
            out.heading(out.phrase().text(section.title));
          }
          out.append(body);
        });
    return out.content();
  }

  private Markup blank() {
    return new Markup(editor.can(ClientAbility.MARKDOWN_HOVER));
  }
}
