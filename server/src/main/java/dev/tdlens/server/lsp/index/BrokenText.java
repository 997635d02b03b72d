package dev.tdlens.server.lsp.index;

import dev.tdlens.grammar.antlr.TableGenParser;
import dev.tdlens.grammar.parse.Keywords;
import dev.tdlens.grammar.parse.PreprocessorHost;
import dev.tdlens.grammar.parse.Tokens;
import dev.tdlens.grammar.syntax.Expr;
import dev.tdlens.grammar.syntax.Identifier;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.grammar.text.SourceFile;
import dev.tdlens.grammar.text.Span;
import dev.tdlens.server.lsp.index.Declarations.Declared;
import dev.tdlens.server.lsp.index.NameTarget.Kind;
import dev.tdlens.server.lsp.index.Occurrence.Role;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Resolves the names of a statement that does not parse, each by the tokens around it. */
final class BrokenText {
  private final Declarations declarations;
  private final ValueResolver values;
  private final Span span;
  private final Tokens tokens;
  private final Map<String, NameTarget> operands = new HashMap<>();
  private LocalNames scope;

  /** How many brackets of any kind are open, and how many of them are not angle brackets. */
  private int depth;

  private int valueDepth;
  private boolean inHeader = true;

  private BrokenText(Span span, LocalNames scope, Declarations declarations, ValueResolver values) {
    Location place = declarations.program().locate(span);
    this.declarations = declarations;
    this.values = values;
    this.span = span;
    this.scope = scope;
    this.tokens =
        Tokens.scan(new SourceFile(place.file().path(), place.text()), PreprocessorHost.NONE);
  }

  static void resolve(
      Span span, LocalNames scope, Declarations declarations, ValueResolver values) {
    BrokenText text = new BrokenText(span, scope, declarations, values);
    for (int at = 0; at < text.tokens.size(); at++) {
      text.token(at);
    }
  }

  private void token(int at) {
    switch (tokens.kind(at)) {
      case TableGenParser.ID -> name(at);
      case TableGenParser.VARIABLE -> operand(identifier(at, 1));
      case TableGenParser.OPERATOR, TableGenParser.COND, TableGenParser.SWITCH ->
          values.noteOperator(identifier(at, 0));
      case TableGenParser.LESS -> depth++;
      case TableGenParser.GREATER -> depth--;
      case TableGenParser.OPEN_PAREN, TableGenParser.OPEN_BRACKET -> nest(1);
      case TableGenParser.CLOSE_PAREN, TableGenParser.CLOSE_BRACKET -> nest(-1);
      case TableGenParser.OPEN_BRACE -> inHeader &= depth > 0;
      default -> {}
    }
  }

  private void nest(int change) {
    depth += change;
    valueDepth += change;
  }

  private Identifier identifier(int token, int sigil) {
    int base = span.start();
    return new Identifier(
        tokens.word(token),
        new Span(span.anchor(), base + tokens.start(token) + sigil, base + tokens.end(token)));
  }

  private void operand(Identifier name) {
    NameTarget first = NameTarget.at(Kind.OPERAND, name.text(), values.locate(name));
    NameTarget earlier = operands.putIfAbsent(name.text(), first);
    values.note(
        name, earlier == null ? first : earlier, earlier == null ? Role.DECLARES : Role.READS);
  }

  private void name(int at) {
    Identifier name = identifier(at, 0);
    int before = tokens.kind(at - 1);
    if (before == TableGenParser.DOT) {
      values.noteField(name, List.of(), Role.READS);
    } else if (before == TableGenParser.LET) {
      values.noteField(name, scope.fields(name.text(), declarations), Role.WRITES);
    } else if (before == TableGenParser.HASH) {
      values.resolveAsText(new Expr.Name(name), scope);
    } else if (Keywords.startsStatement(before) && !takesValue(before)) {
      declaration(name, before);
    } else if (valueDepth == 0 && Cursor.endsType(before)) {
      Kind kind = inHeader && depth > 0 ? Kind.PARAMETER : Kind.FIELD;
      scope = values.declare(scope, declarations.symbol(kind, name, name.span(), null));
    } else {
      use(at, name);
    }
  }

  private static boolean takesValue(int keyword) {
    return keyword == TableGenParser.IF
        || keyword == TableGenParser.ASSERT
        || keyword == TableGenParser.DUMP
        || keyword == TableGenParser.DEFSET;
  }

  private void declaration(Identifier name, int keyword) {
    switch (keyword) {
      case TableGenParser.CLASS -> declared(name, declarations.classes());
      case TableGenParser.MULTICLASS -> declared(name, declarations.multiclasses());
      case TableGenParser.FOREACH -> scope = values.declareVariable(scope, name, null);
      default -> declared(name, declarations.values());
    }
  }

  private void declared(Identifier name, Map<String, Declared> table) {
    Declared declared = table.get(name.text());
    if (declared != null && declared.symbol().location().equals(values.locate(name))) {
      values.note(name, declared, Role.DECLARES);
    }
  }

  private void use(int at, Identifier name) {
    String word = name.text();
    int keyword = tokens.kind(0);
    boolean parent = inHeader && depth == 0 && isListed(at) && isRecord(keyword);
    boolean multiclass =
        parent
            && (keyword == TableGenParser.DEFM || keyword == TableGenParser.MULTICLASS)
            && declarations.multiclasses().containsKey(word);
    Declared template =
        (multiclass ? declarations.multiclasses() : declarations.classes()).get(word);
    boolean value =
        declarations.values().containsKey(word) || !scope.find(word, declarations).isEmpty();
    if (template != null && (parent || !value || tokens.kind(at + 1) == TableGenParser.LESS)) {
      values.note(name, template, Role.READS);
      scope = parent && !multiclass ? scope.inheriting(word) : scope;
    } else {
      values.resolve(new Expr.Name(name), scope);
    }
  }

  private boolean isListed(int at) {
    return tokens.kind(at - 1) == TableGenParser.COLON
        || tokens.kind(at - 1) == TableGenParser.COMMA;
  }

  private static boolean isRecord(int keyword) {
    return keyword == TableGenParser.DEF
        || keyword == TableGenParser.DEFM
        || keyword == TableGenParser.CLASS
        || keyword == TableGenParser.MULTICLASS;
  }
}
