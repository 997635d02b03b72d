/** Builds the DAG of a run from pattern syntax or from a pattern. */
package dev.tdlens.compiler.isel.run.input;
