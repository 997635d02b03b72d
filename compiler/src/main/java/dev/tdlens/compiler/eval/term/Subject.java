package dev.tdlens.compiler.eval.term;

import dev.tdlens.compiler.record.Def;
import dev.tdlens.grammar.text.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The record whose expressions are being folded. */
public interface Subject {
  /** Where the record was written, then each {@code defm} that led to it. */
  List<Span> locations();

  /** The def that the record is becoming; null until its last resolution. */
  @Nullable Def self();
}
