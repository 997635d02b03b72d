package dev.tdlens.compiler.isel.replay;

import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A node that is no longer selected as it was recorded.
 *
 * @param node its line in a dump
 * @param before the instructions that it became
 * @param after the instructions that it becomes; empty if nothing selects it, or that is not known
 * @param old the pattern that selected it
 * @param now the pattern that selects it
 * @param unselected the line of a node that nothing selects any more, which may be an operand that
 *     used to be folded; else empty
 * @param assumptions what the log did not show and the difference rests on; none if it is certain
 */
public record Difference(
    String block,
    String node,
    String before,
    String after,
    Recording.Winner old,
    @Nullable PatternEntry now,
    String unselected,
    List<String> assumptions) {
  public boolean isCertain() {
    return assumptions.isEmpty();
  }
}
