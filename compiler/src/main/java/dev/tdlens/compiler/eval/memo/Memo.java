package dev.tdlens.compiler.eval.memo;

import dev.tdlens.compiler.eval.problem.Problem;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.DefList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one run of a statement depended on, and what it did. */
public final class Memo {
  /** The slots of cells, each with the value that it held. */
  @SuppressWarnings("ArrayRecordComponent") // Walked on every keystroke, and never compared.
  record Accesses(int[] slots, @Nullable Object[] values) {}

  /** A generated name that the statement looked at. */
  record Sighting(Ticket ticket, int number) {}

  /** The defs of a class that the statement found made already. */
  record Membership(String className, List<Def> members) {}

  /**
   * All that must be as it was for the run to stand.
   *
   * @param replayable false if the run depended on something else too
   */
  record Inputs(
      Accesses reads, List<Sighting> sightings, List<Membership> memberships, boolean replayable) {}

  /**
   * All that a replay must do again.
   *
   * @param defs the new defs, in ID order
   * @param storage how many values the run stored
   */
  @SuppressWarnings("ArrayRecordComponent") // Copied on every keystroke, and never compared.
  record Effects(Accesses writes, Ticket[] tickets, DefList defs, long storage) {}

  /**
   * What the run tells its caller.
   *
   * @param members the defs that an enclosing {@code defset} collects
   * @param lostRecords whether the statement failed to declare all that it should have
   */
  public record Outcome(List<Def> members, List<Problem> problems, boolean lostRecords) {}

  final Inputs inputs;
  final Effects effects;
  private final Outcome outcome;

  Memo(Inputs inputs, Effects effects, Outcome outcome) {
    this.inputs = inputs;
    this.effects = effects;
    this.outcome = outcome;
  }

  public Outcome outcome() {
    return outcome;
  }
}
