package dev.tdlens.compiler.diagnostic;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The runs of {@code llvm-tblgen} that a target's build makes on one root. A fault is an error only
 * if it stops one of them.
 *
 * @param known whether the runs come from the user or the build's files. If not, the build may well
 *     run other back ends too
 * @param onAllRoots the back end of each run in the root's CMakeLists.txt, whichever root it is on
 */
public record Build(List<Run> runs, boolean known, List<BackEnd> onAllRoots) {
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
      new Build(List.of(new Run(BackEnd.DAG_ISEL, List.of())), false, List.of());

  /** A build that runs just these back ends, with the options that this one gives them. */
  public Build running(Collection<BackEnd> backEnds) {
    Stream<Run> kept = runs.stream().filter(run -> backEnds.contains(run.backEnd));
    Stream<Run> added =
        backEnds.stream().filter(each -> !runs(each)).map(each -> new Run(each, List.of()));
    return new Build(Stream.concat(kept, added).toList(), true, onAllRoots);
  }

  public boolean runs(BackEnd backEnd) {
    return runs.stream().anyMatch(run -> run.backEnd == backEnd);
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
