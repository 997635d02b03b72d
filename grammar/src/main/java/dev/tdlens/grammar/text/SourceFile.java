package dev.tdlens.grammar.text;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Pattern;

/** One version of a file's text. Offsets and columns count UTF-16 units, as Java and LSP do. */
public final class SourceFile {
  private static final Pattern LONE_CR = Pattern.compile("\r(?!\n)");

  private final Path path;
  private final String text;
  private final int[] lineStarts;

  /** A lone CR ends a line for LLVM and for editors. It becomes an LF here, which moves nothing. */
  public SourceFile(Path path, String text) {
    this.path = path;
    this.text = text.indexOf('\r') < 0 ? text : LONE_CR.matcher(text).replaceAll("\n");
    this.lineStarts = findLineStarts(this.text);
  }

  private static int[] findLineStarts(String text) {
    int[] starts = new int[64];
    int count = 1;
    for (int at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) {
      if (count == starts.length) {
        starts = Arrays.copyOf(starts, count * 2);
      }
      starts[count++] = at + 1;
    }
    return Arrays.copyOf(starts, count);
  }

  public Path path() {
    return path;
  }

  public String text() {
    return text;
  }

  /** How the first line ends, and so how a line that is added should. */
  public String lineEnding() {
    return lineStarts.length > 1 && text.startsWith("\r\n", lineStarts[1] - 2) ? "\r\n" : "\n";
  }

  public int lineCount() {
    return lineStarts.length;
  }

  /** The line that holds an offset, from 0. */
  public int lineOf(int offset) {
    int found = Arrays.binarySearch(lineStarts, offset);
    return found >= 0 ? found : -found - 2;
  }

  /** The column of an offset, from 0. */
  public int columnOf(int offset) {
    return offset - lineStarts[lineOf(offset)];
  }

  /** The offset of a position, clamped to its line and to the file. */
  public int offsetOf(int line, int column) {
    if (line >= lineStarts.length) {
      return text.length();
    }
    return lineStarts[line] + Math.min(column, lineEnd(line) - lineStarts[line]);
  }

  /** A line without its terminator. */
  public String lineText(int line) {
    return text.substring(lineStarts[line], lineEnd(line));
  }

  private int lineEnd(int line) {
    int end = line + 1 < lineStarts.length ? lineStarts[line + 1] - 1 : text.length();
    return end > lineStarts[line] && text.charAt(end - 1) == '\r' ? end - 1 : end;
  }
}
