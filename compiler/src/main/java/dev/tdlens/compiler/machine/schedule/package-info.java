/**
 * The scheduling models of a target's processors: which writes and reads each instruction has on
 * each of them, and what those cost.
 */
package dev.tdlens.compiler.machine.schedule;
