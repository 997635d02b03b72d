package dev.tdlens.compiler.pattern;

/** The name under which a predicate call gets a node as one of its operands. */
public record ScopedName(Scope scope, String name) {}
