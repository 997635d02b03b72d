/** The compiler's driver: from a root file to an immutable {@link dev.tdlens.compiler.Analysis}. */
package dev.tdlens.compiler;
