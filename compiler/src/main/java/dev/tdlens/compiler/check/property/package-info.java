/** The rules about what an instruction declares of itself: its flags, registers and size. */
package dev.tdlens.compiler.check.property;
