/**
 * The matcher table of {@code llvm-tblgen -gen-dag-isel}. Each pattern becomes a list of {@link
 * dev.tdlens.compiler.isel.matcher.Step}s; the lists are factored into one tree, and the tree is
 * laid out as the rows of a {@link dev.tdlens.compiler.isel.matcher.MatcherTable}.
 */
package dev.tdlens.compiler.isel.matcher;
