package dev.tdlens.grammar.parse;

import dev.tdlens.grammar.antlr.TableGenParser.AssertionContext;
import dev.tdlens.grammar.antlr.TableGenParser.BindingContext;
import dev.tdlens.grammar.antlr.TableGenParser.DeclarationContext;
import dev.tdlens.grammar.antlr.TableGenParser.DefmContext;
import dev.tdlens.grammar.antlr.TableGenParser.DefsetHeadContext;
import dev.tdlens.grammar.antlr.TableGenParser.DeftypeContext;
import dev.tdlens.grammar.antlr.TableGenParser.DefvarContext;
import dev.tdlens.grammar.antlr.TableGenParser.DumpContext;
import dev.tdlens.grammar.antlr.TableGenParser.FieldContext;
import dev.tdlens.grammar.antlr.TableGenParser.IncludeContext;
import dev.tdlens.grammar.antlr.TableGenParser.LetHeadContext;
import dev.tdlens.grammar.antlr.TableGenParser.NameContext;
import dev.tdlens.grammar.antlr.TableGenParser.OverrideContext;
import dev.tdlens.grammar.antlr.TableGenParser.ParametersContext;
import dev.tdlens.grammar.antlr.TableGenParser.ParentsContext;
import dev.tdlens.grammar.antlr.TableGenParser.RangesContext;
import dev.tdlens.grammar.antlr.TableGenParser.ValueContext;
import dev.tdlens.grammar.syntax.BodyItem;
import dev.tdlens.grammar.syntax.ClassRef;
import dev.tdlens.grammar.syntax.Expr;
import dev.tdlens.grammar.syntax.Identifier;
import dev.tdlens.grammar.syntax.Statement;
import dev.tdlens.grammar.text.Anchor;
import dev.tdlens.grammar.text.Span;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Builds the statements, headers and body items that one rule matches whole. */
final class NodeBuilder {
  final ExprBuilder exprs;
  private final Tokens tokens;

  NodeBuilder(Tokens tokens, Anchor anchor, int origin) {
    this.tokens = tokens;
    this.exprs = new ExprBuilder(tokens, anchor, origin);
  }

  Statement.Include include(IncludeContext rule) {
    Identifier path = exprs.identifier(rule.path);
    return new Statement.Include(path.text(), path.span(), exprs.span(rule));
  }

  Statement.Defm defm(DefmContext rule) {
    return new Statement.Defm(
        recordName(rule.id), parents(rule.bases), head(rule, rule.id), exprs.span(rule));
  }

  @Nullable Expr recordName(@Nullable NameContext rule) {
    return rule == null ? null : exprs.name(rule);
  }

  /** From the keyword to the end of the name. */
  Span head(ParserRuleContext rule, @Nullable NameContext name) {
    Token last = name == null ? rule.start : name.stop;
    return exprs.span(rule.start.getTokenIndex(), last.getTokenIndex());
  }

  Statement.Defvar defvar(DefvarContext rule) {
    return new Statement.Defvar(exprs.identifier(rule.id), exprs.value(rule.val), exprs.span(rule));
  }

  Statement.Deftype deftype(DeftypeContext rule) {
    return new Statement.Deftype(exprs.identifier(rule.id), exprs.type(rule.of), exprs.span(rule));
  }

  Statement.Assert assertion(AssertionContext rule) {
    return new Statement.Assert(
        exprs.value(rule.condition), exprs.value(rule.message), exprs.span(rule));
  }

  Statement.Dump dump(DumpContext rule) {
    return new Statement.Dump(exprs.value(rule.message), exprs.span(rule));
  }

  Statement.DefsetHeader defsetHeader(DefsetHeadContext rule) {
    return new Statement.DefsetHeader(
        exprs.type(rule.of), exprs.identifier(rule.id), exprs.span(rule));
  }

  Statement.LetHeader letHeader(LetHeadContext rule) {
    List<BodyItem.Binding> bindings = new ArrayList<>();
    List<Span> angled = new ArrayList<>();
    for (BindingContext item : rule.items) {
      if (item.angle != null) {
        angled.add(exprs.span(item.angle.getTokenIndex(), item.bits.stop.getTokenIndex() + 1));
      }
      bindings.add(binding(item.first, item.second, item.bits, item.val, item));
    }
    return new Statement.LetHeader(List.copyOf(bindings), List.copyOf(angled), exprs.span(rule));
  }

  BodyItem.Binding override(OverrideContext rule) {
    return binding(rule.first, rule.second, rule.bits, rule.val, rule);
  }

  private BodyItem.Binding binding(
      Token first,
      @Nullable Token second,
      @Nullable RangesContext bits,
      ValueContext value,
      ParserRuleContext whole) {
    return new BodyItem.Binding(
        second == null ? BodyItem.Mode.REPLACE : mode(first.getTokenIndex()),
        exprs.identifier(second == null ? first : second),
        bits == null ? List.of() : exprs.ranges(bits.items),
        exprs.value(value),
        exprs.span(whole));
  }

  private BodyItem.Mode mode(int token) {
    return switch (tokens.word(token)) {
      case "append" -> BodyItem.Mode.APPEND;
      case "prepend" -> BodyItem.Mode.PREPEND;
      default -> throw SyntaxError.expected("'='", tokens, token + 1);
    };
  }

  BodyItem.Field field(FieldContext rule) {
    DeclarationContext declared = rule.declared;
    return new BodyItem.Field(
        declared.open != null,
        exprs.type(declared.of),
        exprs.identifier(declared.id),
        exprs.optionalValue(declared.val),
        exprs.span(rule));
  }

  List<Statement.Parameter> parameters(@Nullable ParametersContext rule) {
    if (rule == null) {
      return List.of();
    }
    List<Statement.Parameter> parameters = new ArrayList<>();
    for (DeclarationContext item : rule.items) {
      parameters.add(
          new Statement.Parameter(
              exprs.type(item.of),
              exprs.identifier(item.id),
              exprs.optionalValue(item.val),
              exprs.span(item)));
    }
    return List.copyOf(parameters);
  }

  List<ClassRef> parents(@Nullable ParentsContext rule) {
    if (rule == null) {
      return List.of();
    }
    ClassRef[] parents = new ClassRef[rule.items.size()];
    for (int i = 0; i < parents.length; i++) {
      parents[i] = exprs.classRef(rule.items.get(i), rule.items.get(i).actuals);
    }
    return List.of(parents);
  }
}
