package dev.tdlens.compiler.pattern;

import dev.tdlens.compiler.target.NodePredicate;
import org.jspecify.annotations.Nullable;

/** A predicate on a node. It has a scope just when it reads its fragment's operands. */
public record PredicateCall(NodePredicate predicate, @Nullable Scope scope) {}
