/** The rules about assembly syntax: what the printer's and the assembler's generators reject. */
package dev.tdlens.compiler.check.assembly;
