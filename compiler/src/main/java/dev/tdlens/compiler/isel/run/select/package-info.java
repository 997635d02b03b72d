/** Runs a matcher table over a DAG as LLVM's instruction selector does, and records each step. */
package dev.tdlens.compiler.isel.run.select;
