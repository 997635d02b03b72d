package dev.tdlens.server.lsp.display;

import dev.tdlens.grammar.text.Location;
import dev.tdlens.grammar.text.SourceFile;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Cuts source and values down to what fits in a hover or a list. */
public final class Excerpts {
  private static final int WIDTH = 160;
  private static final int COMMENT_LINES = 20;

  private Excerpts() {}

  public static String shorten(String text, int width) {
    String line = text.strip().replaceAll("\\s+", " ");
    return line.codePointCount(0, line.length()) <= width
        ? line
        : line.substring(0, line.offsetByCodePoints(0, width - 3)) + "...";
  }

  public static String shorten(String text) {
    return shorten(text, WIDTH);
  }

  public static String count(int number, String one, String many) {
    return number + " " + (number == 1 ? one : many);
  }

  public static String place(Location location) {
    return location.file().path().getFileName() + ":" + location.line();
  }

  /** The first lines, and a note of how many more there are. */
  public static String lines(Stream<String> lines, int total, int most) {
    String shown = lines.limit(most).collect(Collectors.joining("\n"));
    return total > most ? shown + "\n// and " + (total - most) + " more" : shown;
  }

  /** The start and the end of a long list, with a line for the gap that says how long it is. */
  public static <T, L> List<L> elide(
      List<T> items, int most, Function<T, L> line, Function<String, L> gap) {
    int hidden = items.size() - most;
    if (hidden <= 1) {
      return items.stream().map(line).toList();
    }
    List<L> kept = new ArrayList<>(items.stream().limit(most / 3).map(line).toList());
    kept.add(gap.apply(hidden + " more"));
    kept.addAll(items.stream().skip(most / 3 + (long) hidden).map(line).toList());
    return kept;
  }

  /** The comment right above a declaration, or else the one at the end of its line. */
  public static String docComment(Location declaration) {
    SourceFile file = declaration.file();
    int line = file.lineOf(declaration.start());
    boolean startsLine =
        file.lineText(line).substring(0, file.columnOf(declaration.start())).isBlank();
    List<String> above = startsLine ? commentAbove(file, line) : List.of();
    if (!above.isEmpty()) {
      return above.stream().limit(COMMENT_LINES).collect(Collectors.joining("\n")).strip();
    }
    String rest =
        file.text()
            .substring(
                declaration.end(),
                Math.max(declaration.end(), file.offsetOf(line, Integer.MAX_VALUE)));
    return rest.stripLeading().startsWith("//") && isProse(rest) ? unwrap(rest) : "";
  }

  private static List<String> commentAbove(SourceFile file, int below) {
    Deque<String> lines = new ArrayDeque<>();
    boolean inBlock =
        below > 0 && file.lineText(below - 1).strip().matches("(/\\*|\\*|[^/]*).*\\*/");
    for (int line = below - 1; line >= 0; line--) {
      String text = file.lineText(line).strip();
      if (inBlock ? text.indexOf("/*") > 0 : !text.startsWith("//")) {
        return inBlock ? List.of() : List.copyOf(lines);
      }
      if (isProse(text)) {
        lines.push(unwrap(text));
      }
      if (inBlock && text.startsWith("/*")) {
        break;
      }
    }
    return List.copyOf(lines);
  }

  /** Banners and allow comments are not documentation. */
  private static boolean isProse(String comment) {
    return !comment.contains("===") && !comment.contains("----") && !comment.contains("tdlens:");
  }

  private static String unwrap(String comment) {
    return comment.strip().replaceAll("\\*+/$|^(/\\*+|/+|\\*+)", "").strip();
  }
}
