package dev.tdlens.server.lsp.protocol;

import dev.tdlens.grammar.text.Location;
import dev.tdlens.grammar.text.SourceFile;
import java.util.List;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;

/** Converts between offsets and the protocol's positions. Both count UTF-16 units. */
public final class Ranges {
  private Ranges() {}

  public static Position position(SourceFile file, int offset) {
    return new Position(file.lineOf(offset), file.columnOf(offset));
  }

  public static Range of(Location place) {
    return new Range(position(place.file(), place.start()), position(place.file(), place.end()));
  }

  public static org.eclipse.lsp4j.Location link(Location place, Uris uris) {
    return new org.eclipse.lsp4j.Location(uris.toUri(place.file()), of(place));
  }

  public static int offset(SourceFile file, Position position) {
    return file.offsetOf(Math.max(0, position.getLine()), Math.max(0, position.getCharacter()));
  }

  public static Location in(SourceFile file, Range range) {
    int start = offset(file, range.getStart());
    return new Location(file, start, Math.max(start, offset(file, range.getEnd())));
  }

  /** The text after a client's changes, each of which counts from the one before. */
  public static String apply(SourceFile file, List<TextDocumentContentChangeEvent> changes) {
    String text = file.text();
    for (TextDocumentContentChangeEvent change : changes) {
      if (change.getRange() == null) {
        text = change.getText();
      } else {
        Location replaced = in(new SourceFile(file.path(), text), change.getRange());
        text =
            text.substring(0, replaced.start()) + change.getText() + text.substring(replaced.end());
      }
    }
    return text;
  }
}
