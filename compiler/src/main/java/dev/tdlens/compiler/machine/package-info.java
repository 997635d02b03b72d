/**
 * What a target's records mean for instruction selection: nodes, instructions, intrinsics,
 * fragments, predicates and features. Each def is classified once, as a {@link
 * dev.tdlens.compiler.machine.Symbol}, and keeps that meaning until it changes.
 */
package dev.tdlens.compiler.machine;
