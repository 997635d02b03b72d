package dev.tdlens.compiler.record;

import dev.tdlens.grammar.text.Span;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a record's fields were set, newest step first. Records share their common past. */
public sealed interface History {
  @Nullable History earlier();

  /** What wrote a field. */
  enum Writer {
    DECLARATION,
    BODY_LET,
    ENCLOSING_LET
  }

  /**
   * One write to a field.
   *
   * @param bits the bits that it set, as written; none if it set the whole field
   * @param replaced the value that the field had; it may still mention template parameters
   */
  record Write(
      String field,
      Writer writer,
      Span span,
      List<Integer> bits,
      Value replaced,
      @Nullable History earlier)
      implements History {}

  /** The record took on a parent class, named at {@code span}, with all of that class's writes. */
  record Inherit(String className, @Nullable History ofClass, Span span, @Nullable History earlier)
      implements History {}

  /** The writes to one field, oldest first, those of the parent classes included. */
  static List<Write> writesTo(String field, @Nullable History history) {
    Deque<Write> writes = new ArrayDeque<>();
    collect(field, history, writes);
    return List.copyOf(writes);
  }

  private static void collect(String field, @Nullable History history, Deque<Write> writes) {
    for (History step = history; step != null; step = step.earlier()) {
      if (step instanceof Inherit parent) {
        collect(field, parent.ofClass(), writes);
      } else if (step instanceof Write write && write.field().equals(field)) {
        writes.addFirst(write);
      }
    }
  }
}
