package dev.tdlens.grammar.syntax;

import dev.tdlens.grammar.text.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A class or multiclass with its template arguments, if any. */
public record ClassRef(Identifier name, List<Argument> arguments, Span span) {
  /** {@code value} or {@code name = value}. */
  public record Argument(@Nullable Identifier name, Expr value, Span span) {}
}
