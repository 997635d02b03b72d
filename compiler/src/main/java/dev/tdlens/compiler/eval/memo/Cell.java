package dev.tdlens.compiler.eval.memo;

import org.jspecify.annotations.Nullable;

/**
 * One place that statements communicate through, such as a global name. It is empty at the start of
 * each revision, and is reached only through the {@link Journal}.
 */
public class Cell<T> {
  @Nullable Object value;

  /** The revision in which {@link #value} was written. */
  int writtenIn;

  /** The last run of a statement that noted this cell among its reads. */
  int readBy;

  /** The last revision in which a sweep found a memo that mentions this cell. */
  int neededIn;
}
