package dev.tdlens.compiler.cpp.interpret;

import org.jspecify.annotations.Nullable;

/** The variables in sight, innermost first. */
record CppScope(String name, LocalVariable variable, @Nullable CppScope outer) {
  static @Nullable LocalVariable find(@Nullable CppScope scope, String name) {
    for (CppScope at = scope; at != null; at = at.outer) {
      if (at.name.equals(name)) {
        return at.variable;
      }
    }
    return null;
  }

  /** The same variables as they are now, untouched by later assignments. */
  static @Nullable CppScope copy(@Nullable CppScope scope) {
    if (scope == null) {
      return null;
    }
    LocalVariable old = scope.variable;
    return new CppScope(
        scope.name,
        new LocalVariable(old.type, old.value, old.born, old.unknownLoops),
        copy(scope.outer));
  }
}
