package dev.tdlens.server.cli.report;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.server.workspace.Finding;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Findings for people, in the form that compilers use, with the source and carets. The worst come
 * first.
 */
public final class TextReport implements Report {
  private static final String BOLD = "1";
  private static final String RED = "1;31";
  private static final String YELLOW = "1;33";
  private static final String BLUE = "1;34";
  private static final String CYAN = "1;36";

  /** How much of a long line is shown before and after the start of the marked text. */
  private static final int REACH = 100;

  private static final int MOST_EXCERPTS = 5;

  private final Function<Path, String> display;
  private final boolean colored;

  public TextReport(Function<Path, String> display, boolean colored) {
    this.display = display;
    this.colored = colored;
  }

  @Override
  public void write(List<Finding> findings, Writer out) throws IOException {
    for (Finding finding : findings.stream().sorted(Finding.BY_HARM).toList()) {
      String color =
          switch (finding.severity()) {
            case ERROR -> RED;
            case WARNING -> YELLOW;
            case INFO -> BLUE;
          };
      String message = finding.message() + " [" + finding.code() + "]";
      out.write(entry(finding.location(), Report.nameOf(finding.severity()), color, message));
      List<Finding.Related> related = finding.related();
      int inFull = Math.min(related.size(), MOST_EXCERPTS);
      for (Finding.Related other : related.subList(0, inFull)) {
        out.write(entry(other.location(), "note", CYAN, other.message()));
      }
      if (inFull < related.size()) {
        out.write(remark("also", lines(related.subList(inFull, related.size()))));
      }
      for (Finding.Fix fix : finding.fixes()) {
        out.write(remark(fix.safe() ? "fix" : "help", fix.title()));
      }
      if (finding.evidence() != null) {
        out.write(remark("replay", replay(finding.root(), finding.evidence())));
      }
      out.write('\n');
    }
  }

  /** Places in short, as in {@code A.td:3, 8; B.td:5}. */
  private String lines(List<Finding.Related> places) {
    Map<String, StringJoiner> byFile = new LinkedHashMap<>();
    for (Finding.Related place : places) {
      byFile
          .computeIfAbsent(
              display.apply(place.location().file().path()),
              file -> new StringJoiner(", ", file + ":", ""))
          .add(Integer.toString(place.location().line()));
    }
    return byFile.values().stream().map(StringJoiner::toString).collect(Collectors.joining("; "));
  }

  private String entry(Location place, String label, String color, String message) {
    String where = display.apply(place.file().path()) + ":" + place.line() + ":" + place.column();
    return paint(BOLD, printable(where) + ":")
        + " "
        + paint(color, label + ":")
        + " "
        + printable(message)
        + "\n"
        + excerpt(place, color);
  }

  private String excerpt(Location place, String color) {
    String line = place.file().lineText(place.line() - 1);
    int start = Math.min(place.column() - 1, line.length());
    int from = Math.max(0, start - REACH);
    int to = Math.min(line.length(), start + 2 * REACH);
    int end = Math.min(to, start + place.end() - place.start());
    String before = (from > 0 ? "..." : "") + onScreen(line.substring(from, start));
    String marked = onScreen(line.substring(start, end));
    String after = onScreen(line.substring(end, to)) + (to < line.length() ? "..." : "");
    String carets = "^" + "~".repeat(Math.max(0, width(marked) - 1));
    String number = Integer.toString(place.line());
    String gutter = " ".repeat(Math.max(5, number.length()));
    return (gutter.substring(number.length()) + number + " | " + before + marked + after + "\n")
        + (gutter + " | " + " ".repeat(width(before)) + paint(color, carets) + "\n");
  }

  private String remark(String label, String text) {
    return "      = " + paint(BOLD, label + ":") + " " + printable(text) + "\n";
  }

  private String replay(Path root, Diagnostic.Evidence evidence) {
    String features = String.join(",", evidence.features());
    return "tdlens select "
        + quoted(display.apply(root))
        + (features.isEmpty() ? "" : " --features " + quoted(features))
        + evidence.assumed().entrySet().stream()
            .map(each -> " --assume " + quoted(each.getKey() + "=" + each.getValue()))
            .collect(Collectors.joining())
        + " --dag "
        + quoted(evidence.dag());
  }

  private static String quoted(String word) {
    return word.matches("[\\w./,+=-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }

  private static String onScreen(String source) {
    return printable(source.replace("\t", "    "));
  }

  /** Keeps a file's control characters from steering the terminal or starting a line. */
  public static String printable(String text) {
    return text.replace("\n", "\\n").replaceAll("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]", "?");
  }

  private static int width(String text) {
    return text.codePointCount(0, text.length());
  }

  private String paint(String color, String text) {
    return colored ? "\033[" + color + "m" + text + "\033[0m" : text;
  }
}
