package dev.tdlens.compiler.cpp.interpret;

import dev.tdlens.compiler.cpp.value.CppValue;
import dev.tdlens.grammar.cpp.CppExpr;
import org.jspecify.annotations.Nullable;

/** A lambda with what it captured. */
record Lambda(CppExpr.Lambda lambda, Frame origin, @Nullable CppScope scope) implements CppValue {}
