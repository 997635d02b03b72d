package dev.tdlens.compiler.isel.run;

import dev.tdlens.compiler.dag.Stage;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import java.util.List;

/** What comes of running the table on a DAG built from a pattern's own source. */
public sealed interface Sample {
  /**
   * A sample that some entry matches.
   *
   * @param winner the entry that selects the sample's root
   * @param defeat why the pattern does not win, as a sentence; empty if it does
   * @param run the run from selection on, since the sample is what the selector should see
   * @param rewrites what combining and legalization would do to the sample before that
   */
  record Selected(
      PatternEntry entry, PatternEntry winner, String defeat, Run run, List<Stage.Change> rewrites)
      implements Sample {
    /** Whether the pattern wins, be it through another of its entries. */
    public boolean selectsItself() {
      return winner.def().equals(entry.def());
    }
  }

  /** No DAG and subtarget were found on which anything matches. */
  record Unavailable(String reason) implements Sample {}
}
