package dev.tdlens.compiler.check.convention;

import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.source.Program;
import dev.tdlens.grammar.syntax.ClassRef;
import dev.tdlens.grammar.syntax.Expr;
import dev.tdlens.grammar.syntax.Statement;
import dev.tdlens.grammar.text.Span;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * Finds where the rules of a convention are written. Their defs do not tell, since all equal {@code
 * Class<...>} values are one def, which stands where the first of them does.
 */
final class RulePlaces {
  private RulePlaces() {}

  /** A place for each rule. It is the convention's head unless that spells out the list. */
  static List<Span> of(Def convention, Program program) {
    int count = convention.list("Actions").size();
    Span head = convention.span();
    return program.partsOf(head.anchor().path()).stream()
        .flatMap(part -> definitions(part.statements()))
        .filter(definition -> definition.head().equals(head))
        .flatMap(definition -> definition.parents().stream())
        .filter(parent -> parent.name().text().equals("CallingConv"))
        .flatMap(parent -> parent.arguments().stream())
        .map(ClassRef.Argument::value)
        .filter(Expr.ListLiteral.class::isInstance)
        .map(list -> ((Expr.ListLiteral) list).elements().stream().map(Expr::span).toList())
        .filter(places -> places.size() == count)
        .findFirst()
        .orElse(
            Collections.nCopies(
                count, convention.locations().get(convention.locations().size() - 1)));
  }

  /** The defs that are made once, which leaves out those in loops and multiclasses. */
  private static Stream<Statement.DefDecl> definitions(List<Statement> statements) {
    return statements.stream()
        .flatMap(
            statement -> {
              if (statement instanceof Statement.Let let) {
                return definitions(let.body());
              } else if (statement instanceof Statement.Defset set) {
                return definitions(set.body());
              }
              return statement instanceof Statement.DefDecl def ? Stream.of(def) : Stream.of();
            });
  }
}
