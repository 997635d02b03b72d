package dev.tdlens.grammar.syntax;

import dev.tdlens.grammar.text.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A value as written. */
public sealed interface Expr {
  Span span();

  /** A decimal or hexadecimal number. */
  record IntLiteral(long value, Span span) implements Expr {}

  /** A number such as {@code 0b0101}, whose digits give its width. */
  record BinaryLiteral(long value, int width, Span span) implements Expr {}

  record BoolLiteral(boolean value, Span span) implements Expr {}

  /** A string, with escapes applied and adjacent literals joined, or a {@code [{ }]} block. */
  record StringLiteral(String value, boolean code, Span span) implements Expr {}

  /** The {@code ?} value. */
  record Unset(Span span) implements Expr {}

  record Name(Identifier name) implements Expr {
    @Override
    public Span span() {
      return name.span();
    }
  }

  /** {@code Class<arguments>} as a value: an anonymous record. */
  record Instance(ClassRef of) implements Expr {
    @Override
    public Span span() {
      return of.span();
    }
  }

  /** Bits in braces, most significant first. */
  record BitsLiteral(List<Expr> elements, Span span) implements Expr {}

  record ListLiteral(List<Expr> elements, @Nullable TypeRef elementType, Span span)
      implements Expr {}

  record Dag(Expr operator, @Nullable Identifier name, List<DagArgument> arguments, Span span)
      implements Expr {}

  /** {@code value}, {@code value:$name} or a lone {@code $name}. */
  record DagArgument(@Nullable Expr value, @Nullable Identifier name, Span span) {}

  /**
   * {@code !operator<type>(operands)}. The grammar accepts any name and any number of operands. The
   * variables of {@code !foreach}, {@code !filter}, {@code !sort} and {@code !foldl} are {@link
   * Name}s. The operands of {@code !cond} and {@code !switch} are in the order written, without
   * their colons.
   */
  record Bang(Identifier operator, @Nullable TypeRef type, List<Expr> operands, Span span)
      implements Expr {}

  /** A value followed by ranges in braces. */
  record BitSlice(Expr base, List<Range> ranges, Span span) implements Expr {}

  /** {@code base[ranges]}. A trailing comma asks for a list even when there is one index. */
  record ListSlice(Expr base, List<Range> ranges, boolean trailingComma, Span span)
      implements Expr {}

  record FieldAccess(Expr base, Identifier field, Span span) implements Expr {}

  /**
   * {@code left # right}, nested to the right. The right side is absent before a colon, a semicolon
   * or an opening brace.
   */
  record Paste(Expr left, @Nullable Expr right, Span span) implements Expr {}

  /**
   * One index, or {@code from...to}. The older {@code 3-0}, which lexes as 3 and -0, arrives with
   * the sign removed.
   */
  record Range(Expr from, @Nullable Expr to, Span span) {}
}
