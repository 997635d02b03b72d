package dev.tdlens.compiler.isel.run;

import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.run.select.Match;
import org.jspecify.annotations.Nullable;

/**
 * What a reader should know first of a run.
 *
 * @param title a sentence without its full stop, which the winner's place may follow
 * @param reason whole sentences; may be empty
 * @param entry of the pattern that the run is about, the entry that won or came closest
 * @param winner the other pattern that the title names
 * @param miss the check that the pattern fails
 */
public record Headline(
    Kind kind,
    String title,
    String reason,
    @Nullable PatternEntry entry,
    @Nullable PatternEntry winner,
    Match.@Nullable NearMiss miss) {

  /** How a run ends. The first four are for a run that is about a pattern. */
  public enum Kind {
    WINS,
    /** The pattern matches, and another is tried first. */
    LOSES,
    /** The pattern matches the input, but combining or legalizing changes that. */
    REWRITTEN,
    /** The DAG or the subtarget fails one of the pattern's checks. */
    MISMATCH,
    STOPPED,
    UNSELECTED,
    SELECTED
  }

  /** Whether the DAG has the pattern's shape, and something that no row tells is in its way. */
  boolean obstructed() {
    return miss != null && !miss.remark().isEmpty();
  }

  static Headline plain(Kind kind, String title, String reason) {
    return new Headline(kind, title, reason, null, null, null);
  }
}
