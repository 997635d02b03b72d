/** Builds the DAG of a run: from pattern syntax, from a dump of {@code llc}, or from a pattern. */
package dev.tdlens.compiler.isel.run.input;
