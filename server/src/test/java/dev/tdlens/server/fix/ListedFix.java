package dev.tdlens.server.fix;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import dev.tdlens.grammar.text.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;

/** A fix as {@code lint --format json} lists it. */
record ListedFix(String title, boolean safe, List<Change> edits) {
  record Change(String file, int line, int column, int endLine, int endColumn, String text) {}

  static List<ListedFix> of(JsonObject finding) {
    return List.of(new Gson().fromJson(finding.get("fixes"), ListedFix[].class));
  }

  void applyIn(Path folder) throws IOException {
    Comparator<Change> byPlace = Comparator.comparing(Change::line).thenComparing(Change::column);
    for (Change edit : edits.stream().sorted(byPlace.reversed()).toList()) {
      Path path = folder.resolve(edit.file);
      SourceFile file = new SourceFile(path, Files.readString(path));
      int start = file.offsetOf(edit.line - 1, edit.column - 1);
      int end = file.offsetOf(edit.endLine - 1, edit.endColumn - 1);
      Files.writeString(path, new StringBuilder(file.text()).replace(start, end, edit.text));
    }
  }
}
