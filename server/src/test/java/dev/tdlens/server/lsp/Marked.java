package dev.tdlens.server.lsp;

import dev.tdlens.grammar.text.Location;
import dev.tdlens.grammar.text.SourceFile;
import dev.tdlens.server.lsp.protocol.Ranges;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextEdit;

/**
 * Text with marks: {@code ‸} is the cursor, and {@code «»} enclose a range that a test expects.
 *
 * @param cursor an offset in the text without its marks, or -1
 */
record Marked(String text, int cursor, List<Range> ranges) {
  static Marked of(String marked) {
    SourceFile file = new SourceFile(Path.of("marked"), marked.replaceAll("[‸«»]", ""));
    List<Range> ranges = new ArrayList<>();
    int cursor = -1;
    int start = 0;
    int offset = 0;
    for (int at = 0; at < marked.length(); at++) {
      switch (marked.charAt(at)) {
        case '‸' -> cursor = offset;
        case '«' -> start = offset;
        case '»' -> ranges.add(Ranges.of(new Location(file, start, offset)));
        default -> offset++;
      }
    }
    return new Marked(file.text(), cursor, ranges);
  }

  Position position() {
    return Ranges.position(new SourceFile(Path.of("marked"), text), cursor);
  }

  /** The text after some edits, which must not overlap. */
  String after(List<TextEdit> edits) {
    SourceFile file = new SourceFile(Path.of("marked"), text);
    StringBuilder edited = new StringBuilder(text);
    edits.stream()
        .sorted(
            Comparator.comparing((TextEdit edit) -> Ranges.in(file, edit.getRange()).start())
                .reversed())
        .forEach(
            edit -> {
              Location place = Ranges.in(file, edit.getRange());
              edited.replace(place.start(), place.end(), edit.getNewText());
            });
    return edited.toString();
  }
}
