package dev.tdlens.compiler.lowering.interpret;

import org.jspecify.annotations.Nullable;

/** The variables in sight, innermost first. */
record Scope(String name, Variable variable, @Nullable Scope outer) {
  static @Nullable Variable find(@Nullable Scope scope, String name) {
    for (Scope at = scope; at != null; at = at.outer) {
      if (at.name.equals(name)) {
        return at.variable;
      }
    }
    return null;
  }

  /** The same variables as they are now, untouched by later assignments. */
  static @Nullable Scope copy(@Nullable Scope scope) {
    if (scope == null) {
      return null;
    }
    Variable old = scope.variable;
    return new Scope(
        scope.name,
        new Variable(old.type, old.value, old.born, old.unknownLoops),
        copy(scope.outer));
  }
}
