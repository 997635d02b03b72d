package dev.tdlens.compiler.eval.bind;

import dev.tdlens.compiler.eval.expand.Check;
import dev.tdlens.compiler.eval.term.Operator;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.Type;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.grammar.syntax.Statement;

/** Binds {@code assert} and {@code dump}, in a record or outside one. */
final class Checks {
  private Checks() {}

  static Check bind(Statement statement, ExprBinder binder) {
    if (statement instanceof Statement.Assert assertion) {
      Value condition = binder.bind(assertion.condition());
      return new Check(condition, binder.bind(assertion.message()), assertion.condition().span());
    }
    Value message = binder.bind(((Statement.Dump) statement).message());
    if (message instanceof Def) {
      message = binder.call(Operator.REPR, Type.STRING, statement.span(), message);
    }
    return new Check(null, message, statement.span());
  }
}
