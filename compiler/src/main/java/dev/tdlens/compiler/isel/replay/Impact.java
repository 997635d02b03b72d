package dev.tdlens.compiler.isel.replay;

import dev.tdlens.compiler.record.Def;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a recording selects on some patterns.
 *
 * @param functions how many distinct functions of tests were replayed
 * @param changes those whose selection differs. The ones with a node that nothing selects come
 *     first, and then the certain ones
 * @param uses for each pattern or instruction def, where it wins
 */
public record Impact(int functions, List<Change> changes, Map<Def, Uses> uses) {
  /** One function of a test, with each command line on which it differs. */
  public record Change(String test, String function, List<Variant> variants) {
    private Stream<Difference> differences() {
      return variants.stream().flatMap(variant -> variant.differences.stream());
    }

    /** The command line that tells most: one that cannot be selected, or else a certain one. */
    public Variant telling() {
      return variants.stream()
          .min(
              Comparator.comparing(
                      (Variant each) ->
                          each.differences.stream().allMatch(one -> one.unselected().isEmpty()))
                  .thenComparing(
                      each -> each.differences.stream().noneMatch(Difference::isCertain)))
          .orElseThrow();
    }

    public boolean isCertain() {
      return differences().anyMatch(Difference::isCertain);
    }

    /** Whether {@code llc} would stop on it with "Cannot select". */
    public boolean isUnselectable() {
      return differences().anyMatch(each -> !each.unselected().isEmpty());
    }
  }

  /** What differs on one command line. */
  public record Variant(String flags, List<Difference> differences) {}

  /** How often a pattern wins, in which tests, and the smallest block in which it does. */
  public record Uses(
      int count,
      Set<String> tests,
      Recording.Setting setting,
      Recording.Routine routine,
      Recording.Block block) {}
}
