package dev.tdlens.compiler.isel.run.select;

import dev.tdlens.compiler.dag.Edge;
import dev.tdlens.compiler.dag.Node;
import dev.tdlens.compiler.isel.matcher.Row;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import java.util.List;

/**
 * What a winning entry did to the DAG.
 *
 * @param root the node that was matched; it is now an instruction, or has been removed
 * @param end the last row of the entry
 * @param entry the pattern, as the run's hardware mode sees it
 * @param covered the nodes whose opcodes the entry tested
 * @param slots the values that the match recorded and made
 * @param built the instructions, in the order of building
 * @param removed the nodes that were left without users
 * @param lost the root's results that are in use and that nothing replaces
 * @param guessed whether an operand stands in for what opaque C++ would compute
 */
public record Replacement(
    Node root,
    Row end,
    PatternEntry entry,
    List<Node> covered,
    List<Edge> slots,
    List<Node> built,
    List<Node> removed,
    List<Edge> lost,
    boolean guessed) {}
