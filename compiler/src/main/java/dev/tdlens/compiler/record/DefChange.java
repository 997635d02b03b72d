package dev.tdlens.compiler.record;

import java.util.List;

/**
 * How the defs of one class differ from those of an earlier evaluation. Both lists are in ID order.
 *
 * @param reordered whether the defs that stayed have changed places among themselves
 */
public record DefChange(List<Def> removed, List<Def> added, boolean reordered) {}
