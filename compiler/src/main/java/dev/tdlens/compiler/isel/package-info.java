/** Instruction selection by SelectionDAG: patterns, the matcher table, and runs of that table. */
package dev.tdlens.compiler.isel;
