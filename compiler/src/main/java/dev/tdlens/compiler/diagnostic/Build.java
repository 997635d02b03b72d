package dev.tdlens.compiler.diagnostic;

import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The runs of {@code llvm-tblgen} that a target's build makes on one root. A fault is an error only
 * if it stops one of them.
 *
 * @param known whether the runs come from the user or the build's files. If not, the build may well
 *     run other back ends too
 * @param inCmake the runs that the root's CMakeLists.txt makes on it, whatever the user chose
 * @param otherRoots the other roots of that CMakeLists.txt, with their runs
 */
public record Build(
    List<Run> runs, boolean known, List<Run> inCmake, Map<Path, List<Run>> otherRoots) {
  /**
   * One command. Its options, such as {@code -gen-asm-writer -asmwriternum=1}, are empty if
   * unknown.
   */
  public record Run(BackEnd backEnd, List<String> options) {
    /** What follows the {@code =} of an option such as {@code -asmwriternum}. */
    public Optional<String> valueOf(String option) {
      return options.stream()
          .filter(each -> each.startsWith(option + "="))
          .map(each -> each.substring(option.length() + 1))
          .findFirst();
    }
  }

  public static final Build UNKNOWN =
      new Build(List.of(new Run(BackEnd.DAG_ISEL, List.of())), false, List.of(), Map.of());

  /** The build of one of the roots that a CMakeLists.txt names. */
  public static Build ofCmake(Path root, Map<Path, List<Run>> runsByRoot) {
    Map<Path, List<Run>> others = new LinkedHashMap<>(runsByRoot);
    List<Run> own = List.copyOf(Objects.requireNonNull(others.remove(root)));
    return new Build(own, true, own, others);
  }

  /** Each run in the root's CMakeLists.txt, whichever root it is on. */
  public List<Run> onAllRoots() {
    return Stream.concat(inCmake.stream(), otherRoots.values().stream().flatMap(List::stream))
        .toList();
  }

  /** The other roots on which a back end runs, unless CMake runs it on this one too. */
  public List<Path> otherRootsOf(BackEnd backEnd) {
    return has(inCmake, backEnd)
        ? List.of()
        : otherRoots.entrySet().stream()
            .filter(other -> has(other.getValue(), backEnd))
            .map(Map.Entry::getKey)
            .toList();
  }

  /** Whether this is a root that is kept for GlobalISel, beside the one of SelectionDAG. */
  public boolean isGlobalISelRoot() {
    return has(inCmake, BackEnd.GLOBAL_ISEL) && !otherRootsOf(BackEnd.DAG_ISEL).isEmpty();
  }

  private static boolean has(List<Run> runs, BackEnd backEnd) {
    return runs.stream().anyMatch(run -> run.backEnd == backEnd);
  }

  /** A build that runs just these back ends, with the options that this one gives them. */
  public Build running(Collection<BackEnd> backEnds) {
    Stream<Run> kept = runs.stream().filter(run -> backEnds.contains(run.backEnd));
    Stream<Run> added =
        backEnds.stream().filter(each -> !runs(each)).map(each -> new Run(each, List.of()));
    return new Build(Stream.concat(kept, added).toList(), true, inCmake, otherRoots);
  }

  public boolean runs(BackEnd backEnd) {
    return has(runs, backEnd);
  }

  /** The runs of a back end. If the build is not known, one with unknown options is supposed. */
  public List<Run> possibleRunsOf(BackEnd backEnd) {
    return known
        ? runs.stream().filter(run -> run.backEnd == backEnd).toList()
        : List.of(new Run(backEnd, List.of()));
  }

  /** Whether it is worth looking for what would stop some back ends. */
  public boolean mayRunAny(Collection<BackEnd> backEnds) {
    return !known || backEnds.stream().anyMatch(this::runs);
  }

  /** Takes the severity of an error from those findings that stop none of the runs. */
  public List<Diagnostic> weigh(List<Diagnostic> findings) {
    return findings.stream().map(each -> isSpared(each.stops()) ? soften(each) : each).toList();
  }

  private boolean isSpared(List<BackEnd> stopped) {
    return !stopped.isEmpty()
        && stopped.size() < BackEnd.values().length
        && stopped.stream().noneMatch(this::runs);
  }

  private Diagnostic soften(Diagnostic error) {
    String stopped =
        error.stops().stream().map(each -> "-gen-" + each.flag()).collect(Collectors.joining(", "));
    boolean likely = !known && !error.stops().stream().allMatch(BackEnd::isOptional);
    return error
        .withSeverity(likely ? Severity.WARNING : Severity.INFO)
        .saying(
            " This stops %s, which the build %s run."
                .formatted(stopped, known ? "does not" : "is not known to"));
  }
}
