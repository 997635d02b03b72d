package dev.tdlens.compiler.cpp.interpret;

import dev.tdlens.compiler.cpp.value.CppValue;

/** The counter of a loop over all generic opcodes. Nothing is known about it in a comparison. */
public enum EveryOpcode implements CppValue {
  INSTANCE
}
