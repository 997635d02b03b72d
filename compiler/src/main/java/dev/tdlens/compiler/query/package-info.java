/**
 * The means of keeping work across edits and forks: memoised questions that record what they read,
 * and a map that forks can share. This package knows nothing of LLVM.
 */
package dev.tdlens.compiler.query;
