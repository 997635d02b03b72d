/** Registers, their tuples, classes and sub-registers, and the numbers that LLVM gives them. */
package dev.tdlens.compiler.machine.register;
