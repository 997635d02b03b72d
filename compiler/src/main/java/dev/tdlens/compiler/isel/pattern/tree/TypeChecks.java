package dev.tdlens.compiler.isel.pattern.tree;

/**
 * One node of a source, during a walk that finds which types the matcher must test: those that do
 * not follow from the opcodes and from the types tested before. The order of visits matters.
 */
public interface TypeChecks {
  /** The node's values that need a test, as a mask. From now on their types count as known. */
  int visit();

  /** The same walk at one of the node's children. */
  TypeChecks child(int index);
}
