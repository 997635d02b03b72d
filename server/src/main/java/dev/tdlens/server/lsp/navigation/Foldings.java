package dev.tdlens.server.lsp.navigation;

import dev.tdlens.grammar.syntax.Nodes;
import dev.tdlens.grammar.syntax.Statement;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.grammar.text.SourceFile;
import dev.tdlens.server.lsp.index.FileIndex;
import dev.tdlens.server.lsp.session.Snapshot;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.eclipse.lsp4j.FoldingRange;
import org.eclipse.lsp4j.FoldingRangeKind;
import org.jspecify.annotations.Nullable;

/** Folds statements, comments, runs of includes, and text that the preprocessor leaves out. */
public final class Foldings {
  private final FileIndex file;
  private final SourceFile text;
  private final Map<Integer, FoldingRange> byFirstLine = new TreeMap<>();

  private Foldings(FileIndex file) {
    this.file = file;
    this.text = file.file();
  }

  public static List<FoldingRange> of(Snapshot snapshot) {
    Foldings foldings = new Foldings(snapshot.file());
    Nodes.forEachStatement(snapshot.file().statements(), foldings::statement);
    for (Location region : snapshot.file().tokens().inactiveRegions()) {
      foldings.add(
          region.line() - 2,
          foldings.text.lineOf(Math.max(0, region.end() - 1)),
          FoldingRangeKind.Region);
    }
    foldings.runs("//", FoldingRangeKind.Comment);
    foldings.runs("include ", FoldingRangeKind.Imports);
    return List.copyOf(foldings.byFirstLine.values());
  }

  /** A closing brace on a line of its own stays in view. */
  private void statement(Statement statement) {
    Location extent = file.extent(statement);
    int last = text.lineOf(extent.end());
    add(
        extent.line() - 1,
        text.lineText(last).stripLeading().startsWith("}") ? last - 1 : last,
        null);
  }

  private void runs(String opening, String kind) {
    int first = 0;
    for (int line = 0; line <= text.lineCount(); line++) {
      if (line == text.lineCount() || !text.lineText(line).stripLeading().startsWith(opening)) {
        add(first, line - 1, kind);
        first = line + 1;
      }
    }
  }

  private void add(int first, int last, @Nullable String kind) {
    if (first >= 0 && last > first) {
      FoldingRange range = new FoldingRange(first, last);
      range.setKind(kind);
      byFirstLine.putIfAbsent(first, range);
    }
  }
}
