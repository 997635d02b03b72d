package dev.tdlens.compiler.eval.bind;

import dev.tdlens.compiler.eval.expand.Environment;
import dev.tdlens.compiler.eval.problem.Codes;
import dev.tdlens.compiler.eval.problem.Failure;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.grammar.syntax.Identifier;
import dev.tdlens.grammar.syntax.Statement;

/** Declares variables, and says when a name is not free. */
final class Variables {
  private Variables() {}

  /** A variable whose value has an error is still declared, so that its uses stay quiet. */
  static void declare(Statement.Defvar defvar, ExprBinder binder) {
    Identifier name = defvar.name();
    Environment environment = binder.environment;
    if (binder.scope.isOutermost()) {
      requireFreeGlobal(name, environment);
      environment.globals().variables.write(name.text(), binder.bindOrFail(defvar.value(), null));
      return;
    }
    if (binder.scope.findLocal(name.text(), environment) != null) {
      throw taken(name, "a local variable");
    }
    Value value = binder.bindOrFail(defvar.value(), null);
    binder.scope.declare(name.text(), value, environment);
  }

  static void requireFreeGlobal(Identifier name, Environment environment) {
    if (environment.findGlobal(name.text()) != null) {
      throw taken(name, "a def or global variable");
    }
  }

  static void requireDeclarable(Identifier name) {
    if (name.text().equals("NAME")) {
      throw taken(name, "the record's own name");
    }
  }

  static Failure taken(Identifier name, String owner) {
    return Failure.at(
        name.span(), Codes.REDEFINITION, "'" + name.text() + "' is " + owner + " already.");
  }
}
