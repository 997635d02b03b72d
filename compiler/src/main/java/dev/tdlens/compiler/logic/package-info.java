/**
 * Boolean conditions in canonical form. Subtarget predicates, the guards of lowering code and sets
 * of immediates are all conditions, so one small algebra proves implications between them.
 */
package dev.tdlens.compiler.logic;
