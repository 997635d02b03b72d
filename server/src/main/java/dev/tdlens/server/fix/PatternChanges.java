package dev.tdlens.server.fix;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.AnalysisDiff;
import dev.tdlens.compiler.check.rule.PatternPlaces;
import dev.tdlens.compiler.isel.pattern.tree.InstructionFlags;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.reach.DeadEntry;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.server.workspace.Finding;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Puts into words what a fix does to flags, and to the patterns that its finding is not about. */
final class PatternChanges {
  private final Analysis before;
  private final AnalysisDiff diff;
  private final Analysis after;

  /** The records that the findings are about. */
  private final Set<String> own;

  /** For each other def that has lost a live entry, one such entry. */
  private final List<PatternEntry> lost;

  PatternChanges(Analysis before, AnalysisDiff diff, Analysis after, List<Finding> targets) {
    this.before = before;
    this.diff = diff;
    this.after = after;
    Set<String> codes = targets.stream().map(Finding::code).collect(Collectors.toSet());
    Set<Location> places = targets.stream().map(Finding::location).collect(Collectors.toSet());
    own =
        before.diagnostics().stream()
            .filter(each -> codes.contains(each.code()))
            .filter(each -> places.contains(before.program().locate(each.span())))
            .map(each -> each.blame().record())
            .collect(Collectors.toSet());
    lost =
        oneForEachDef(diff.lost()).stream()
            .filter(entry -> !own.contains(PatternPlaces.keyOf(entriesOf(entry.def()).get(0))))
            .toList();
  }

  /** Tells of a live pattern that is gone, with no edited one in its stead. */
  Optional<String> deletion() {
    Set<PatternEntry> notLive = new HashSet<>(diff.lost());
    List<PatternEntry> gone =
        lost.stream()
            .filter(entry -> !after.records().contains(entry.def()))
            .filter(
                entry ->
                    entriesOf(entry.def()).stream()
                        .allMatch(each -> notLive.contains(each) || isDead(each)))
            .toList();
    long fresh =
        oneForEachDef(diff.gained()).stream()
            .filter(entry -> !before.records().contains(entry.def()))
            .count();
    return gone.size() <= fresh
        ? Optional.empty()
        : Optional.of("lose " + named(gone) + ", which can be selected");
  }

  Optional<String> flags() {
    if (diff.flags().isEmpty()) {
      return Optional.empty();
    }
    AnalysisDiff.FlagChange first = diff.flags().get(0);
    InstructionFlags old = first.before();
    InstructionFlags now = first.after();
    StringJoiner values = new StringJoiner(", ").setEmptyValue("another chain");
    note("mayLoad", old.mayLoad(), now.mayLoad(), values);
    note("mayStore", old.mayStore(), now.mayStore(), values);
    note("hasSideEffects", old.hasSideEffects(), now.hasSideEffects(), values);
    return Optional.of(
        "give '%s'%s %s"
            .formatted(
                first.instruction().def().label(), andMore(diff.flags().size() - 1), values));
  }

  List<String> sideEffects() {
    List<String> effects = new ArrayList<>();
    flags().ifPresent(effects::add);
    List<PatternEntry> hidden =
        lost.stream().filter(entry -> after.records().contains(entry.def())).toList();
    List<PatternEntry> edited =
        lost.stream().filter(entry -> !after.records().contains(entry.def())).toList();
    List<PatternEntry> revived =
        oneForEachDef(diff.gained()).stream()
            .filter(entry -> before.records().contains(entry.def()))
            .filter(entry -> !own.contains(PatternPlaces.keyOf(entry)))
            .toList();
    if (!edited.isEmpty()) {
      effects.add("change " + named(edited));
    }
    if (!hidden.isEmpty()) {
      effects.add("take cases from " + named(hidden));
    }
    if (!revived.isEmpty()) {
      effects.add("let " + named(revived) + " be selected");
    }
    if (!diff.reordered().isEmpty()) {
      effects.add(
          "reorder the patterns of "
              + diff.reordered().get(0)
              + andMore(diff.reordered().size() - 1));
    }
    return effects;
  }

  static String andMore(int count) {
    return count == 0 ? "" : " and " + count + " more";
  }

  private List<PatternEntry> entriesOf(Def def) {
    return before.patterns().orElseThrow().entriesOf(def);
  }

  private boolean isDead(PatternEntry entry) {
    return before.dead().flatMap(dead -> dead.of(entry)).isPresent();
  }

  private static List<PatternEntry> oneForEachDef(List<PatternEntry> entries) {
    Set<Def> seen = new HashSet<>();
    return entries.stream().filter(entry -> seen.add(entry.def())).toList();
  }

  private static String named(List<PatternEntry> entries) {
    return DeadEntry.nameOf(entries.get(0)) + andMore(entries.size() - 1);
  }

  private static void note(String flag, boolean old, boolean now, StringJoiner values) {
    if (old != now) {
      values.add(flag + " = " + (now ? 1 : 0));
    }
  }
}
