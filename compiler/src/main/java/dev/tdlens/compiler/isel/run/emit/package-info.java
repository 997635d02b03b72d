/** A selected DAG as machine code: scheduled, given virtual registers, and made two-address. */
package dev.tdlens.compiler.isel.run.emit;
