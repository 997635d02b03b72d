/** Finished patterns: immutable trees, the entries made of them, and the set of all entries. */
package dev.tdlens.compiler.isel.pattern.tree;
