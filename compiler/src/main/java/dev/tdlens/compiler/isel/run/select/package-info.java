/**
 * Runs a matcher table over a DAG as LLVM's instruction selector does. The {@code Selector} does
 * the work, and a {@code Narration} listens to it when a person wants to know why.
 */
package dev.tdlens.compiler.isel.run.select;
