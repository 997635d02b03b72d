/** The operations of a SelectionDAG. */
package dev.tdlens.compiler.machine.node;
