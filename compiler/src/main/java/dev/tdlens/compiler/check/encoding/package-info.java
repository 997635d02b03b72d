/** The rules about the bits of instructions: what is rejected, and what is encoded wrongly. */
package dev.tdlens.compiler.check.encoding;
