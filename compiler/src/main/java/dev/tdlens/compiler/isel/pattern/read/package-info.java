/** Turns the dags of a def into trees, with fragments inlined. */
package dev.tdlens.compiler.isel.pattern.read;
