package dev.tdlens.compiler.isel.reach;

import dev.tdlens.compiler.diagnostic.BackEnd;
import dev.tdlens.compiler.diagnostic.Build;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.query.Question;
import dev.tdlens.compiler.record.BitValue;
import dev.tdlens.compiler.record.Records;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The instruction selectors that a backend generates from its patterns. The matcher table is
 * SelectionDAG's. GlobalISel tests other things, such as register banks, so a pattern that is dead
 * in the table may be alive there.
 */
public record Selectors(boolean selectionDag, boolean globalISel) {
  public static final Question<Selectors> OF_BACKEND = Question.input("selectors");

  /**
   * Goes by the {@code tablegen} lines of the backend's CMakeLists.txt. Where they name no
   * selector, the backend is taken to have SelectionDAG, and GlobalISel too if it defines a
   * register bank.
   */
  public static Selectors of(Build build, Records records) {
    int tables = Collections.frequency(build.onAllRoots(), BackEnd.DAG_ISEL);
    boolean global = build.onAllRoots().contains(BackEnd.GLOBAL_ISEL);
    boolean banks = !records.derivedFrom("RegisterBank").isEmpty();
    if (tables == 0 && !global) {
      return new Selectors(true, banks || build.runs(BackEnd.GLOBAL_ISEL));
    }
    // Of several targets in one folder, only the one with banks is meant.
    return new Selectors(tables > 0, global && (banks || tables < 2));
  }

  /** Says by what a dead entry is "never selected", where that needs saying. */
  public String qualifier() {
    return globalISel ? " by SelectionDAG" : "";
  }

  /**
   * Whether GlobalISel may need an entry that SelectionDAG never selects. "No" is certain.
   *
   * @param winners the entries that SelectionDAG selects in its place, if there are any
   */
  public boolean globalISelMayUse(PatternEntry entry, List<PatternEntry> winners) {
    // A winner that is hidden from GlobalISel shows that the author uses it, whatever the build
    // says.
    return (globalISel || winners.stream().anyMatch(Selectors::isIgnored))
        && !isIgnored(entry)
        && winners.stream().noneMatch(winner -> isImportedAlike(winner, entry));
  }

  private static boolean isIgnored(PatternEntry entry) {
    return entry.def().find("GISelShouldIgnore") == BitValue.ONE;
  }

  private static boolean isImportedAlike(PatternEntry twin, PatternEntry entry) {
    return !isIgnored(twin)
        && entry.predicates().containsAll(twin.predicates())
        && Objects.equals(entry.mode(), twin.mode())
        && entry.implicitResults().equals(twin.implicitResults())
        && isSame(twin.source(), entry.source())
        && isSame(twin.result(), entry.result())
        && namesOf(twin).equals(namesOf(entry));
  }

  /** Whether two trees are equal in all but their names, register classes included. */
  private static boolean isSame(PatternNode a, PatternNode b) {
    return a.symbol().equals(b.symbol())
        && a.predicates().equals(b.predicates())
        && Objects.equals(a.transform(), b.transform())
        && a.typeCount() == b.typeCount()
        && IntStream.range(0, a.typeCount()).allMatch(i -> a.type(i) == b.type(i))
        && a.childCount() == b.childCount()
        && IntStream.range(0, a.childCount()).allMatch(i -> isSame(a.child(i), b.child(i)));
  }

  /** For each node of an entry, the first node with the same {@code $name}. */
  private static List<Integer> namesOf(PatternEntry entry) {
    List<String> names = Stream.concat(names(entry.source()), names(entry.result())).toList();
    return names.stream().map(names::indexOf).toList();
  }

  private static Stream<String> names(PatternNode node) {
    return Stream.concat(
        Stream.of(Objects.requireNonNullElse(node.name(), "")),
        node.children().stream().flatMap(Selectors::names));
  }
}
