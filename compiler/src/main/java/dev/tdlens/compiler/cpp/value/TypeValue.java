package dev.tdlens.compiler.cpp.value;

import dev.tdlens.compiler.machine.type.ValueType;

/** A machine value type as a value of C++: an {@code MVT}, or an {@code EVT} that holds one. */
public record TypeValue(ValueType type) implements CppValue {
  @Override
  public String spelling() {
    return "MVT::" + type.name();
  }
}
