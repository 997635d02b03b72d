package dev.tdlens.compiler.isel.pattern.tree;

import dev.tdlens.compiler.machine.NodePredicate;
import org.jspecify.annotations.Nullable;

/** A predicate on a node. It has a scope just when it reads its fragment's operands. */
public record PredicateCall(NodePredicate predicate, @Nullable FragmentUse scope) {}
