/** Findings, and the progress and cancellation of the work that makes them. */
package dev.tdlens.compiler.diagnostic;
