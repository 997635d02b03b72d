/** What a subtarget's features, fields and getters mean, and so what a {@code Predicate} tests. */
package dev.tdlens.compiler.cpp.subtarget;
