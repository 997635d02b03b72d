package dev.tdlens.compiler.lowering.interpret;

import dev.tdlens.compiler.lowering.logic.Condition;
import dev.tdlens.compiler.lowering.value.CppValue;
import dev.tdlens.grammar.cpp.CppFunction;
import org.jspecify.annotations.Nullable;

/** One activation of a function, lambda or code fragment. */
final class Frame {
  final Instance self;

  /** The class or namespace in which names are looked up first. */
  final String owner;

  /** The function whose text this is; null in a fragment. */
  final @Nullable CppFunction function;

  @Nullable Scope scope;
  @Nullable CppValue result;
  Condition broken = Condition.FALSE;
  Condition continued = Condition.FALSE;

  Frame(Instance self, String owner, @Nullable CppFunction function, @Nullable Scope scope) {
    this.self = self;
    this.owner = owner;
    this.function = function;
    this.scope = scope;
  }
}
