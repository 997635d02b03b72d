package dev.tdlens.server.lsp.hover;

import dev.tdlens.compiler.isel.replay.Impact;
import dev.tdlens.grammar.syntax.Nodes;
import dev.tdlens.grammar.syntax.Statement;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.server.lsp.display.Excerpts;
import dev.tdlens.server.lsp.panel.RecordedRuns;
import dev.tdlens.server.lsp.protocol.ClientAbility;
import dev.tdlens.server.lsp.protocol.Commands;
import dev.tdlens.server.lsp.protocol.Editor;
import dev.tdlens.server.lsp.protocol.Ranges;
import dev.tdlens.server.lsp.session.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.eclipse.lsp4j.CodeLens;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentPositionParams;

/**
 * Puts "run" and "rows" above each statement that makes patterns, and what a recording says of it.
 */
public record CodeLenses(Editor editor) {
  public List<CodeLens> of(Snapshot snapshot) {
    List<CodeLens> lenses = new ArrayList<>();
    Optional<Impact> impact =
        new RecordedRuns(snapshot).ifAny(!editor.can(ClientAbility.REFRESH_LENSES));
    Nodes.forEachStatement(
        snapshot.file().statements(),
        statement -> {
          if (statement instanceof Statement.DefDecl || statement instanceof Statement.Defm) {
            int entries = snapshot.entriesOf(snapshot.madeBy(statement)).size();
            Location place = snapshot.file().locate(statement.span());
            if (entries > 0) {
              lenses.add(lens(place, "Run", Commands.RUN_PATTERN));
              lenses.add(
                  lens(
                      place,
                      "Show rows (" + Excerpts.count(entries, "entry", "entries") + ")",
                      Commands.SHOW_ROWS));
              impact.ifPresent(
                  it ->
                      lenses.add(
                          usesLens(place, RecordedRuns.usesOf(snapshot.madeBy(statement), it))));
            }
          }
        });
    return lenses;
  }

  /** A lens without a command is plain text. */
  private CodeLens usesLens(Location statement, String uses) {
    CodeLens lens = lens(statement, uses, Commands.RUN_EXAMPLE);
    if (uses.isEmpty()) {
      lens.setCommand(new Command("selected in no test", ""));
    }
    return lens;
  }

  private CodeLens lens(Location statement, String title, String command) {
    Position start = Ranges.position(statement.file(), statement.start());
    TextDocumentIdentifier document =
        new TextDocumentIdentifier(editor.uris().toUri(statement.file()));
    String name = editor.can(ClientAbility.PANELS) ? Commands.inPanel(command) : command;
    return new CodeLens(
        new Range(start, start),
        new Command(title, name, List.of(new TextDocumentPositionParams(document, start))),
        null);
  }
}
