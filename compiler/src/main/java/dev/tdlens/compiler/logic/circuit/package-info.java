/**
 * Formulas over bit vectors of up to 64 bits. They can be evaluated, searched for inputs that make
 * them true, and written as SMT-LIB.
 */
package dev.tdlens.compiler.logic.circuit;
