package dev.tdlens.grammar.parse;

import dev.tdlens.grammar.antlr.TableGenParser;
import dev.tdlens.grammar.antlr.TableGenParser.AccessContext;
import dev.tdlens.grammar.antlr.TableGenParser.ArgumentContext;
import dev.tdlens.grammar.antlr.TableGenParser.ArgumentsContext;
import dev.tdlens.grammar.antlr.TableGenParser.DagArgumentContext;
import dev.tdlens.grammar.antlr.TableGenParser.DagLiteralContext;
import dev.tdlens.grammar.antlr.TableGenParser.NameContext;
import dev.tdlens.grammar.antlr.TableGenParser.PasteContext;
import dev.tdlens.grammar.antlr.TableGenParser.PrimaryContext;
import dev.tdlens.grammar.antlr.TableGenParser.RangeContext;
import dev.tdlens.grammar.antlr.TableGenParser.SuffixContext;
import dev.tdlens.grammar.antlr.TableGenParser.TypeContext;
import dev.tdlens.grammar.antlr.TableGenParser.ValueContext;
import dev.tdlens.grammar.syntax.ClassRef;
import dev.tdlens.grammar.syntax.Expr;
import dev.tdlens.grammar.syntax.Identifier;
import dev.tdlens.grammar.syntax.TypeRef;
import dev.tdlens.grammar.text.Anchor;
import dev.tdlens.grammar.text.Span;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Builds values and types from matched rules, with spans counted from one anchor. */
final class ExprBuilder {
  private final Tokens tokens;
  private final Anchor anchor;
  private final int origin;
  private int suffixes;

  /** The anchor stands at the offset {@code origin}. */
  ExprBuilder(Tokens tokens, Anchor anchor, int origin) {
    this.tokens = tokens;
    this.anchor = anchor;
    this.origin = origin;
  }

  Span span(int firstToken, int lastToken) {
    return new Span(anchor, tokens.start(firstToken) - origin, tokens.end(lastToken) - origin);
  }

  Span span(ParserRuleContext rule) {
    return span(rule.start.getTokenIndex(), rule.stop.getTokenIndex());
  }

  private Span join(Expr first, ParserRuleContext last) {
    return new Span(anchor, first.span().start(), tokens.end(last.stop.getTokenIndex()) - origin);
  }

  Identifier identifier(int token) {
    return new Identifier(tokens.word(token), span(token, token));
  }

  Identifier identifier(Token token) {
    return identifier(token.getTokenIndex());
  }

  private @Nullable Identifier optionalIdentifier(@Nullable Token token) {
    return token == null ? null : identifier(token);
  }

  @Nullable Expr optionalValue(@Nullable ValueContext rule) {
    return rule == null ? null : value(rule);
  }

  Expr value(ValueContext rule) {
    int outer = enterSuffixes(rule.suffixes);
    Expr value =
        rule.head != null
            ? primary(rule.head)
            : new Expr.BitsLiteral(values(rule.bits.items), span(rule.bits));
    for (int i = 0; i < rule.suffixes.size(); i++) {
      SuffixContext suffix = rule.suffixes.get(i);
      value =
          suffix.other != null
              ? access(value, suffix.other)
              : new Expr.BitSlice(value, ranges(suffix.bits.items), join(value, suffix));
    }
    suffixes = outer;
    return rule.rest == null ? value : paste(value, rule.rest);
  }

  Expr name(NameContext rule) {
    int outer = enterSuffixes(rule.suffixes);
    Expr value = primary(rule.head);
    for (int i = 0; i < rule.suffixes.size(); i++) {
      value = access(value, rule.suffixes.get(i));
    }
    suffixes = outer;
    return rule.rest == null ? value : paste(value, rule.rest);
  }

  /** Suffixes are a flat list in the grammar, but each adds a level to the tree. */
  private int enterSuffixes(List<? extends ParserRuleContext> more) {
    int outer = suffixes;
    suffixes += more.size();
    if (suffixes > SyntaxLimits.NESTING) {
      suffixes = 0;
      throw SyntaxError.tooDeep(more.get(0).start.getTokenIndex());
    }
    return outer;
  }

  private Expr access(Expr base, AccessContext rule) {
    return rule.id != null
        ? new Expr.FieldAccess(base, identifier(rule.id), join(base, rule))
        : new Expr.ListSlice(base, ranges(rule.items), rule.comma != null, join(base, rule));
  }

  private Expr paste(Expr left, PasteContext rule) {
    if (rule.right != null) {
      return new Expr.Paste(left, name(rule.right), join(left, rule));
    }
    int next = rule.stop.getTokenIndex() + 1;
    return switch (tokens.kind(next)) {
      case TableGenParser.COLON, TableGenParser.SEMICOLON, TableGenParser.OPEN_BRACE ->
          new Expr.Paste(left, null, join(left, rule));
      default -> throw SyntaxError.expected("a value", tokens, next);
    };
  }

  private List<Expr> values(List<ValueContext> rules) {
    Expr[] values = new Expr[rules.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = value(rules.get(i));
    }
    return List.of(values);
  }

  private Expr primary(PrimaryContext rule) {
    int first = rule.start.getTokenIndex();
    return switch (tokens.kind(first)) {
      case TableGenParser.ID ->
          rule.actuals == null
              ? new Expr.Name(identifier(first))
              : new Expr.Instance(classRef(rule, rule.actuals));
      case TableGenParser.INTEGER -> new Expr.IntLiteral(number(first), span(rule));
      case TableGenParser.BINARY ->
          new Expr.BinaryLiteral(
              number(first), tokens.end(first) - tokens.start(first) - 2, span(rule));
      case TableGenParser.TRUE -> new Expr.BoolLiteral(true, span(rule));
      case TableGenParser.FALSE -> new Expr.BoolLiteral(false, span(rule));
      case TableGenParser.QUESTION -> new Expr.Unset(span(rule));
      case TableGenParser.CODE_BLOCK ->
          new Expr.StringLiteral(tokens.word(first), true, span(rule));
      case TableGenParser.STRING_LITERAL ->
          new Expr.StringLiteral(joined(first, rule.stop.getTokenIndex()), false, span(rule));
      case TableGenParser.OPEN_BRACKET ->
          new Expr.ListLiteral(
              values(rule.list.items), optionalType(rule.list.element), span(rule));
      case TableGenParser.OPEN_PAREN -> dag(rule.tree);
      case TableGenParser.COND ->
          new Expr.Bang(identifier(first), null, values(rule.choice.items), span(rule));
      case TableGenParser.SWITCH ->
          new Expr.Bang(identifier(first), null, values(rule.table.items), span(rule));
      default ->
          new Expr.Bang(
              identifier(first), optionalType(rule.call.of), values(rule.call.items), span(rule));
    };
  }

  private String joined(int first, int last) {
    if (first == last) {
      return tokens.word(first);
    }
    StringBuilder text = new StringBuilder();
    for (int token = first; token <= last; token++) {
      text.append(tokens.word(token));
    }
    return text.toString();
  }

  private long number(int token) {
    String text = tokens.file().text();
    int start = tokens.start(token);
    int end = tokens.end(token);
    char base = end - start > 2 ? text.charAt(start + 1) : '0';
    try {
      if (base == 'x' || base == 'b') {
        return Long.parseUnsignedLong(text, start + 2, end, base == 'x' ? 16 : 2);
      }
      return text.charAt(start) == '-'
          ? Long.parseLong(text, start, end, 10)
          : Long.parseUnsignedLong(text, start, end, 10);
    } catch (NumberFormatException tooLarge) {
      SyntaxError error = new SyntaxError("This number does not fit in 64 bits.", token);
      error.addSuppressed(tooLarge);
      throw error;
    }
  }

  private Expr dag(DagLiteralContext rule) {
    int first = rule.operator.start.getTokenIndex();
    if (!startsDagOperator(first)) {
      throw SyntaxError.expected("a name, '?', '[', !cast or !getdagop as operator", tokens, first);
    }
    Expr operator = value(rule.operator);
    Expr.DagArgument[] arguments = new Expr.DagArgument[rule.items.size()];
    for (int i = 0; i < arguments.length; i++) {
      DagArgumentContext item = rule.items.get(i);
      Expr value = optionalValue(item.val);
      Span span = value != null && item.id == null ? value.span() : span(item);
      arguments[i] = new Expr.DagArgument(value, optionalIdentifier(item.id), span);
    }
    return new Expr.Dag(operator, optionalIdentifier(rule.id), List.of(arguments), span(rule));
  }

  private boolean startsDagOperator(int token) {
    return switch (tokens.kind(token)) {
      case TableGenParser.ID, TableGenParser.QUESTION, TableGenParser.OPEN_BRACKET -> true;
      case TableGenParser.OPERATOR ->
          tokens.word(token).equals("cast") || tokens.word(token).equals("getdagop");
      default -> false;
    };
  }

  /** The rule starts with the class's name. */
  ClassRef classRef(ParserRuleContext rule, @Nullable ArgumentsContext actuals) {
    Identifier name = identifier(rule.start);
    if (actuals == null) {
      return new ClassRef(name, List.of(), name.span());
    }
    ClassRef.Argument[] arguments = new ClassRef.Argument[actuals.items.size()];
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = argument(actuals.items.get(i));
    }
    return new ClassRef(name, List.of(arguments), span(rule));
  }

  private ClassRef.Argument argument(ArgumentContext rule) {
    Expr first = value(rule.first);
    if (rule.second == null) {
      return new ClassRef.Argument(null, first, first.span());
    }
    Identifier name;
    if (first instanceof Expr.Name written) {
      name = written.name();
    } else if (first instanceof Expr.StringLiteral quoted) {
      name = new Identifier(quoted.value().intern(), quoted.span());
    } else {
      throw SyntaxError.expected(
          "a parameter's name before '='", tokens, rule.start.getTokenIndex());
    }
    return new ClassRef.Argument(name, value(rule.second), span(rule));
  }

  List<Expr.Range> ranges(List<RangeContext> rules) {
    Expr.Range[] ranges = new Expr.Range[rules.size()];
    for (int i = 0; i < ranges.length; i++) {
      RangeContext rule = rules.get(i);
      Expr from = value(rule.from);
      Expr to = rule.negated == null ? optionalValue(rule.to) : negated(rule.negated);
      ranges[i] = new Expr.Range(from, to, to == null ? from.span() : span(rule));
    }
    return List.of(ranges);
  }

  private Expr negated(Token token) {
    int index = token.getTokenIndex();
    long value = -number(index);
    if (value < 0) {
      throw SyntaxError.expected("',' or '...' between two numbers", tokens, index);
    }
    return new Expr.IntLiteral(value, span(index, index));
  }

  private @Nullable TypeRef optionalType(@Nullable TypeContext rule) {
    return rule == null ? null : type(rule);
  }

  TypeRef type(TypeContext rule) {
    return switch (rule.start.getType()) {
      case TableGenParser.BIT -> new TypeRef.Simple(TypeRef.Keyword.BIT, span(rule));
      case TableGenParser.INT -> new TypeRef.Simple(TypeRef.Keyword.INT, span(rule));
      case TableGenParser.STRING -> new TypeRef.Simple(TypeRef.Keyword.STRING, span(rule));
      case TableGenParser.CODE -> new TypeRef.Simple(TypeRef.Keyword.CODE, span(rule));
      case TableGenParser.DAG -> new TypeRef.Simple(TypeRef.Keyword.DAG, span(rule));
      case TableGenParser.BITS -> new TypeRef.Bits(number(rule.width.getTokenIndex()), span(rule));
      case TableGenParser.LIST -> new TypeRef.ListOf(type(rule.element), span(rule));
      default -> new TypeRef.Named(identifier(rule.start));
    };
  }
}
