/** The bits of instructions: which are fixed, which hold operands, and what a decoder can tell. */
package dev.tdlens.compiler.machine.encoding;
