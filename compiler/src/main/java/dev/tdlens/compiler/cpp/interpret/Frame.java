package dev.tdlens.compiler.cpp.interpret;

import dev.tdlens.compiler.cpp.value.CppValue;
import dev.tdlens.compiler.logic.Condition;
import dev.tdlens.grammar.cpp.CppFunction;
import org.jspecify.annotations.Nullable;

/** One activation of a function, lambda or code fragment. */
final class Frame {
  final ModelledObject self;

  /** The class or namespace in which names are looked up first. */
  final String owner;

  /** The function whose text this is; null in a fragment. */
  final @Nullable CppFunction function;

  @Nullable CppScope scope;
  @Nullable CppValue result;
  Condition broken = Condition.FALSE;
  Condition continued = Condition.FALSE;

  Frame(
      ModelledObject self, String owner, @Nullable CppFunction function, @Nullable CppScope scope) {
    this.self = self;
    this.owner = owner;
    this.function = function;
    this.scope = scope;
  }
}
