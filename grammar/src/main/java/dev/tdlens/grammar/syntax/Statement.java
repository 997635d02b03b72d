package dev.tdlens.grammar.syntax;

import dev.tdlens.grammar.text.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A statement as written.
 *
 * <p>Statements at the top of a file, and those nested only in {@link Let} and {@link Defset}, are
 * <em>units</em>: each has its own anchor, and a reparse returns the very same object while its
 * text is unchanged. The header of such a block is a unit of its own and gives the block's span, so
 * an edit inside the block keeps the header and the other members. Evaluation keys its memo on that
 * identity.
 */
public sealed interface Statement {
  Span span();

  record Include(String path, Span pathSpan, Span span) implements Statement, BodyItem {}

  /** A class; {@code hasBody} is false when a semicolon stands for the braces. */
  record ClassDecl(
      Identifier name,
      List<Parameter> parameters,
      List<ClassRef> parents,
      boolean hasBody,
      List<BodyItem> body,
      Span span)
      implements Statement {}

  /** A def; {@code head} runs from the keyword to the end of the name, or is the keyword. */
  record DefDecl(
      @Nullable Expr name, List<ClassRef> parents, List<BodyItem> body, Span head, Span span)
      implements Statement {}

  record MulticlassDecl(
      Identifier name,
      List<Parameter> parameters,
      List<ClassRef> parents,
      List<Statement> body,
      Span span)
      implements Statement {}

  /** A defm; {@code head} is as for a def. */
  record Defm(@Nullable Expr name, List<ClassRef> parents, Span head, Span span)
      implements Statement {}

  /** {@code let bindings in body}; {@code braced} is false for a single bare statement. */
  record Let(LetHeader header, boolean braced, List<Statement> body) implements Statement {
    @Override
    public Span span() {
      return header.span();
    }
  }

  /** {@code angledBits} are the ranges that stand in angle brackets, with those brackets. */
  record LetHeader(List<BodyItem.Binding> bindings, List<Span> angledBits, Span span) {}

  record Defset(DefsetHeader header, List<Statement> body) implements Statement {
    @Override
    public Span span() {
      return header.span();
    }
  }

  record DefsetHeader(TypeRef type, Identifier name, Span span) {}

  /**
   * A loop. With {@code braced} ranges, or a range that has an end, it counts; otherwise the one
   * range's start is the list (or the single number) to go through.
   */
  record Foreach(
      Identifier variable, List<Expr.Range> ranges, boolean braced, List<Statement> body, Span span)
      implements Statement {}

  record If(Expr condition, List<Statement> then, List<Statement> otherwise, Span span)
      implements Statement {}

  record Defvar(Identifier name, Expr value, Span span) implements Statement, BodyItem {}

  record Deftype(Identifier name, TypeRef type, Span span) implements Statement {}

  record Assert(Expr condition, Expr message, Span span) implements Statement, BodyItem {}

  record Dump(Expr message, Span span) implements Statement, BodyItem {}

  /**
   * Text that did not parse; its syntax error is reported by the parser. It keeps the name that it
   * was about to declare, so that uses of that name raise no further errors.
   */
  record Broken(@Nullable Identifier declares, Span span) implements Statement, BodyItem {}

  /** A template parameter of a class or multiclass. */
  record Parameter(TypeRef type, Identifier name, @Nullable Expr defaultValue, Span span) {}
}
