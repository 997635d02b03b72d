/** How instructions are spelt: asm strings and their variants, and aliases. */
package dev.tdlens.compiler.machine.assembly;
