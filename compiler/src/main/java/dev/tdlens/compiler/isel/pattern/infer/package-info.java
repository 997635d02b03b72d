/** Type inference, on trees that are still being built. */
package dev.tdlens.compiler.isel.pattern.infer;
