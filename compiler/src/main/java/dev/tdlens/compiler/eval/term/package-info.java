/**
 * Expressions that wait for a variable, and substitution into them. This package decides when an
 * operator is tried; {@code eval.operator} says what it computes.
 *
 * <p>The numbers of anonymous records depend on the moment at which each expression folds, so that
 * moment is the same as in {@code llvm-tblgen}: as soon as a substitution changes an operand.
 */
package dev.tdlens.compiler.eval.term;
