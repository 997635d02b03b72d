/**
 * From a target's pattern defs to the ordered entries of its matcher table: fragments are inlined,
 * types inferred, operands commuted, hardware modes told apart, and the outcome sorted by priority.
 * {@link dev.tdlens.compiler.isel.pattern.tree.PatternSet} is the result.
 */
package dev.tdlens.compiler.isel.pattern;
