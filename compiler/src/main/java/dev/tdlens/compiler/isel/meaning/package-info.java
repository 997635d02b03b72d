/**
 * Whether a pattern's result computes its source. The patterns with one instruction as their result
 * say what that instruction means, and every pattern is held against what the others say.
 */
package dev.tdlens.compiler.isel.meaning;
