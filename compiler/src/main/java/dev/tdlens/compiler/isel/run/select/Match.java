package dev.tdlens.compiler.isel.run.select;

import dev.tdlens.compiler.isel.matcher.Row;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the table did with one node.
 *
 * @param node the node's line in a dump, before it was selected
 * @param visits the rows that ran, in order
 * @param winner the last row of the entry that matched; null if none did
 * @param mode the ID of the hardware mode of the run
 * @param effects what was built, removed and left, in words
 * @param nearest when nothing matched, the entries that came closest, those that the subtarget has
 *     first
 * @param byCpp whether a log shows that the backend's C++ selected the node, without the table
 */
public record Match(
    int nodeId,
    String node,
    List<Visit> visits,
    @Nullable Row winner,
    int mode,
    List<String> effects,
    List<NearMiss> nearest,
    boolean byCpp) {
  public static Match byCpp(int nodeId, String node, int mode) {
    return new Match(nodeId, node, List.of(), null, mode, List.of(), List.of(), true);
  }

  public boolean isUnselected() {
    return winner == null && !byCpp;
  }

  /** One row that ran, with the number of the node that it looked at. */
  public record Visit(Row row, int nodeId, boolean passed) {}

  /**
   * An entry that almost matched.
   *
   * @param check the first of its checks that failed
   * @param found what that check looked at
   * @param remark sentences on why it failed, where the check alone does not tell
   * @param failures how many of its checks fail in all
   * @param allowed whether the subtarget meets its predicates
   */
  public record NearMiss(
      PatternEntry entry, Row check, String found, String remark, int failures, boolean allowed) {
    /** The failed check and what it found, in words. */
    public String describe() {
      return check.meaning()
          + (found.isEmpty() ? "" : ", but it is " + found)
          + (failures > 1 ? " (and " + (failures - 1) + " more of its checks fail)" : "")
          + (remark.isEmpty() ? "" : ". " + remark.replaceFirst("\\.$", ""));
    }
  }

  public Optional<PatternEntry> entry() {
    return winner == null ? Optional.empty() : Optional.of(winner.entryIn(mode));
  }
}
