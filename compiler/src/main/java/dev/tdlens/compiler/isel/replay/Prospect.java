package dev.tdlens.compiler.isel.replay;

import dev.tdlens.compiler.dag.Node;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One way in which a node may be selected now.
 *
 * @param entry the winner; null if nothing matches
 * @param covered the nodes that the winner tests
 * @param assumptions the checks that were not observed, and that must come out so for it to win
 * @param likely false if it needs a feature that the test did not ask for
 */
record Prospect(
    @Nullable PatternEntry entry,
    List<Outcome> results,
    List<Node> covered,
    List<String> assumptions,
    boolean likely) {}
