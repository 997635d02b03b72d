/** Explains the log of a real instruction selector with the table that it ran. */
package dev.tdlens.compiler.isel.run.trace;
