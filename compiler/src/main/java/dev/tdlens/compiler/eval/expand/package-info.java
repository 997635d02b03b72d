/**
 * Records under construction: classes, multiclasses and loops with their expressions already bound,
 * and their expansion into defs. Nothing here knows of syntax.
 */
package dev.tdlens.compiler.eval.expand;
