package dev.tdlens.compiler.cpp.fragment;

import dev.tdlens.compiler.dag.Edge;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An operand that the function of a complex pattern yields. Types are null where unreadable. */
public sealed interface Part {
  /** A value that the DAG already has. */
  record Existing(Edge value) implements Part {}

  /** A new target constant. */
  record Immediate(long value, @Nullable String type) implements Part {}

  /** A physical register, by the name of its def. */
  record Fixed(String register, @Nullable String type) implements Part {}

  /** A new instruction, by the name of its def. */
  record Emitted(String instruction, @Nullable String type, List<Part> operands) implements Part {}

  /** What unreadable code computes. */
  record Unread() implements Part {}
}
