package dev.tdlens.compiler.lowering.interpret;

import dev.tdlens.compiler.lowering.logic.Condition;
import dev.tdlens.compiler.lowering.value.CppValue;
import dev.tdlens.grammar.cpp.CppType;

/** A local variable or parameter of one run. */
public final class Variable {
  final CppType type;

  /** The condition under which it was declared; it does not exist elsewhere. */
  final Condition born;

  /** How many loops of unknown length were open when it was declared. */
  final int unknownLoops;

  CppValue value;

  Variable(CppType type, CppValue value, Condition born, int unknownLoops) {
    this.type = type;
    this.value = value;
    this.born = born;
    this.unknownLoops = unknownLoops;
  }
}
