/** A SelectionDAG: shared nodes with several results, chains and glue, rewritten in place. */
package dev.tdlens.compiler.dag;
