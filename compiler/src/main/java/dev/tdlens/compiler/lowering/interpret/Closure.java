package dev.tdlens.compiler.lowering.interpret;

import dev.tdlens.compiler.lowering.value.CppValue;
import dev.tdlens.grammar.cpp.CppExpr;
import org.jspecify.annotations.Nullable;

/** A lambda with what it captured. */
record Closure(CppExpr.Lambda lambda, Frame origin, @Nullable Scope scope) implements CppValue {}
