package dev.tdlens.compiler.isel.run.trace;

import dev.tdlens.compiler.dag.Edge;
import dev.tdlens.compiler.isel.matcher.Row;
import dev.tdlens.compiler.isel.matcher.Step;
import dev.tdlens.compiler.isel.run.select.Witness;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a log shows of one run of the table. As a witness, it answers each check as {@code llc} did.
 *
 * @param failed the indices of the rows whose checks failed
 * @param winner the last row of the entry that matched; null if none did
 * @param built the log's lines on the instructions that it made
 */
public record LoggedMatch(Set<Integer> failed, @Nullable Row winner, List<String> built)
    implements Witness {
  @Override
  public boolean passes(int row, Step check, Edge value, Supplier<Optional<Boolean>> model) {
    return !failed.contains(row);
  }

  /** Whether a failure of a row is one of a check, and not of a whole scope or switch. */
  public static boolean isCheck(Step step) {
    return !(step instanceof Step.Branch || step instanceof Step.End);
  }
}
