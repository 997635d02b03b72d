/**
 * What LLVM does to a DAG before selection: generic folds at three levels, and legalization between
 * them. Folds and expansions are tables, which the rules read too.
 */
package dev.tdlens.compiler.isel.fold;
