/** Records what each statement reads and writes, so that it need not run again. */
package dev.tdlens.compiler.eval.memo;
