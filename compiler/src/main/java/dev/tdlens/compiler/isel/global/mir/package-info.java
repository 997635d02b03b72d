/** Generic MIR as patterns describe it: what a match tests, and how two of them compare. */
package dev.tdlens.compiler.isel.global.mir;
