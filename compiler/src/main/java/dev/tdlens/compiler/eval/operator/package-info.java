/** What each bang operator computes from operands that are known. */
package dev.tdlens.compiler.eval.operator;
