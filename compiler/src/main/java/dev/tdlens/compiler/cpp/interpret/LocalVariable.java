package dev.tdlens.compiler.cpp.interpret;

import dev.tdlens.compiler.cpp.value.CppValue;
import dev.tdlens.compiler.logic.Condition;
import dev.tdlens.grammar.cpp.CppType;

/** A local variable or parameter of one run. */
public final class LocalVariable {
  final CppType type;

  /** The condition under which it was declared; it does not exist elsewhere. */
  final Condition born;

  /** How many loops of unknown length were open when it was declared. */
  final int unknownLoops;

  CppValue value;

  LocalVariable(CppType type, CppValue value, Condition born, int unknownLoops) {
    this.type = type;
    this.value = value;
    this.born = born;
    this.unknownLoops = unknownLoops;
  }
}
