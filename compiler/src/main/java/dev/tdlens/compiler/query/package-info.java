/**
 * Memoised questions that record what they read, so that an edit reruns only the work whose inputs
 * it changed. This package knows nothing of LLVM.
 */
package dev.tdlens.compiler.query;
