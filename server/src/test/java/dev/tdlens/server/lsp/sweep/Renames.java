package dev.tdlens.server.lsp.sweep;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.Compiler;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.record.RecordPrinter;
import dev.tdlens.compiler.record.Records;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.grammar.text.SourceFile;
import dev.tdlens.server.workspace.Root;
import dev.tdlens.server.workspace.Sources;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;

/**
 * Makes all the renames that the server granted at once, each by adding a suffix, and requires the
 * same records but for that suffix.
 */
final class Renames {
  static final String SUFFIX = "_0q0";

  private final Map<SourceFile, NavigableSet<Integer>> ends = new HashMap<>();
  private final Set<Location> places = new HashSet<>();
  private int names;

  void add(List<Location> renamed) {
    names += places.addAll(renamed) ? 1 : 0;
    renamed.forEach(
        place -> ends.computeIfAbsent(place.file(), unused -> new TreeSet<>()).add(place.end()));
  }

  int names() {
    return names;
  }

  void check(Root root, Tally tally) {
    Analysis renamed = new Compiler(renamedSources()).evaluate(root.options(), Monitor.NONE);
    renamed.diagnostics().stream()
        .filter(found -> found.severity() == Severity.ERROR)
        .forEach(
            found ->
                tally.fault(
                    "renaming broke "
                        + renamed.program().locate(found.span())
                        + " "
                        + found.message()));
    Records before = new Compiler(new Sources()).evaluate(root.options(), Monitor.NONE).records();
    Records after = renamed.records();
    if (before.all().size() != after.all().size()) {
      tally.fault("renaming changed the number of records");
      return;
    }
    RecordPrinter oldText = new RecordPrinter(before, root.options().release());
    RecordPrinter newText = new RecordPrinter(after, root.options().release());
    for (int i = 0; i < before.all().size(); i++) {
      compare(oldText.print(before.all().get(i)), newText.print(after.all().get(i)), tally);
    }
  }

  private Sources renamedSources() {
    Sources renamed = new Sources();
    ends.forEach(
        (file, offsets) -> {
          StringBuilder text = new StringBuilder(file.text());
          offsets.descendingSet().forEach(end -> text.insert(end, SUFFIX));
          renamed.open(file.path(), text.toString());
        });
    return renamed;
  }

  private static void compare(String before, String renamed, Tally tally) {
    String after = renamed.replace(SUFFIX, "");
    if (!before.equals(after)) {
      String name = before.substring(0, before.indexOf(" {"));
      List<String> lost = before.lines().filter(line -> !after.contains(line)).toList();
      tally.fault("renaming changed " + name + " in " + lost);
    }
  }
}
