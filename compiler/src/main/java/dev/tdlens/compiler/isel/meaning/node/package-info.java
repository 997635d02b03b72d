/** What the source of a pattern computes: the meanings of LLVM's own nodes, as circuits. */
package dev.tdlens.compiler.isel.meaning.node;
