/** Reads the DAGs that {@code llc} prints, by function, block and stage. */
package dev.tdlens.compiler.isel.run.dump;
