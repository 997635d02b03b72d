/**
 * Expressions that wait for a variable, substitution into them, and the operators that fold them.
 *
 * <p>The numbers of anonymous records depend on the moment at which each expression folds, so that
 * moment is the same as in {@code llvm-tblgen}: as soon as a substitution changes an operand.
 */
package dev.tdlens.compiler.eval.term;
