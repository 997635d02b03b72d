package dev.tdlens.compiler.cpp.fragment;

import dev.tdlens.compiler.cpp.interpret.CppInterpreter;
import dev.tdlens.compiler.cpp.interpret.Invocation;
import dev.tdlens.compiler.cpp.interpret.ModelledObject;
import dev.tdlens.compiler.cpp.value.CppValue;
import dev.tdlens.compiler.cpp.value.Int;
import dev.tdlens.compiler.machine.type.ValueType;
import org.jspecify.annotations.Nullable;

/**
 * A {@code ConstantSDNode} of which nothing but its value and type is known.
 *
 * @param bits unsigned, and as wide as the type where that is known
 */
record ConstantObject(Int bits, CppValue type) implements ModelledObject {
  static boolean holds(ValueType type) {
    return type.isScalarInteger() && type.bits() <= Long.SIZE;
  }

  Int signExtended() {
    return bits.as(bits.width(), true).as(Long.SIZE, true);
  }

  @Override
  public @Nullable CppValue call(Invocation call, CppInterpreter run) {
    return switch (call.name()) {
      case "getNode" -> this;
      case "getAPIntValue", "getAsAPIntVal" -> new Wide(bits);
      case "getAsZExtVal" -> bits.as(Long.SIZE, false);
      case "getValueType", "getSimpleValueType" -> type;
      default -> run.backend().library().method(new Wide(bits), call.name(), call.arguments());
    };
  }
}
