package dev.tdlens.compiler.isel.run;

import dev.tdlens.compiler.diagnostic.Diagnostic.Evidence;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;

/** What comes of looking for a DAG and a subtarget that satisfy a pattern. */
public sealed interface Sample {
  /**
   * A sample, as text that anyone can run again.
   *
   * @param entry the entry that it was written from
   */
  record Found(PatternEntry entry, Evidence input) implements Sample {}

  /** There is none, and the reason is a clause. */
  record Unavailable(String reason) implements Sample {}
}
