package dev.tdlens.compiler.isel.pattern.tree;

/** The name under which a predicate call gets a node as one of its operands. */
public record ScopedName(FragmentUse scope, String name) {}
