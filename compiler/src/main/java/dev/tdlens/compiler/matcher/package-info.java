/**
 * The matcher table of {@code llvm-tblgen -gen-dag-isel}. Each pattern becomes a list of {@link
 * dev.tdlens.compiler.matcher.Step}s; the lists are factored into one tree, and the tree is laid
 * out as the rows of a {@link dev.tdlens.compiler.matcher.MatcherTable}.
 */
package dev.tdlens.compiler.matcher;
