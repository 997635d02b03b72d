package dev.tdlens.compiler.isel.global;

import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternSet;
import dev.tdlens.compiler.record.Def;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What GlobalISel makes of a {@code Pattern} or of an instruction's own pattern.
 *
 * @param forms one for each alternative, order of operands and hardware mode
 */
public record DefImport(Def def, List<EntryImport> forms) {
  /** Those of all defs that have entries, in the order of the defs. */
  public static List<DefImport> all(PatternSet patterns, Importer importer, Monitor monitor) {
    return patterns.entriesByRoot().values().stream()
        .flatMap(List::stream)
        .map(PatternEntry::def)
        .distinct()
        .sorted(Comparator.comparingInt(patterns.target().records()::idOf))
        .map(
            def -> {
              monitor.checkCancelled();
              return of(def, patterns, importer);
            })
        .toList();
  }

  public static DefImport of(Def def, PatternSet patterns, Importer importer) {
    return new DefImport(
        def, patterns.entriesOf(def).stream().map(e -> importer.importOf(e, patterns)).toList());
  }

  public long importedForms() {
    return forms.stream().filter(EntryImport::isImported).count();
  }

  /** Whether LLVM tries none of the forms, and so says nothing of the def. */
  public boolean isPassedOver() {
    return forms.stream().allMatch(EntryImport::isPassedOver);
  }

  /** Each cause once. Forms that are passed over count only if there is no other. */
  public List<Skip> skips() {
    boolean silent = isPassedOver();
    Map<String, Skip> byCause = new LinkedHashMap<>();
    for (EntryImport form : forms) {
      if (silent || !form.isPassedOver()) {
        form.skips().forEach(skip -> byCause.putIfAbsent(skip.cause(), skip));
      }
    }
    return List.copyOf(byCause.values());
  }
}
