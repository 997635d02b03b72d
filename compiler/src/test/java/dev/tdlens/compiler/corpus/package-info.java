/** Holds the compiler against a real LLVM: its targets, its test suite, and generated programs. */
package dev.tdlens.compiler.corpus;
