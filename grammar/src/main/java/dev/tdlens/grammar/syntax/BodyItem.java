package dev.tdlens.grammar.syntax;

import dev.tdlens.grammar.text.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What may stand between the braces of a class or def. */
public sealed interface BodyItem
    permits BodyItem.Field,
        BodyItem.Binding,
        Statement.Defvar,
        Statement.Assert,
        Statement.Dump,
        Statement.Include,
        Statement.Broken {
  Span span();

  /** A declaration; {@code mayStayOpen} is the {@code field} keyword. */
  record Field(boolean mayStayOpen, TypeRef type, Identifier name, @Nullable Expr value, Span span)
      implements BodyItem {}

  /** One assignment of a {@code let}, in a body or around statements. */
  record Binding(Mode mode, Identifier name, List<Expr.Range> bits, Expr value, Span span)
      implements BodyItem {}

  /** How a {@code let} combines with the value that the field has. */
  enum Mode {
    REPLACE,
    APPEND,
    PREPEND
  }
}
