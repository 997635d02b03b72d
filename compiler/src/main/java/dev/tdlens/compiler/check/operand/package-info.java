/** The rules about the single operands of a pattern's source and result. */
package dev.tdlens.compiler.check.operand;
