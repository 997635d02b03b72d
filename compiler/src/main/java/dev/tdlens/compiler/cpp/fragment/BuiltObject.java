package dev.tdlens.compiler.cpp.fragment;

import dev.tdlens.compiler.cpp.interpret.CppInterpreter;
import dev.tdlens.compiler.cpp.interpret.Invocation;
import dev.tdlens.compiler.cpp.interpret.ModelledObject;
import dev.tdlens.compiler.cpp.value.CppValue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A register or an instruction that the selector's C++ has made.
 *
 * @param name an enumerator such as {@code Demo::R0}
 * @param operands null for a register
 */
record BuiltObject(CppValue name, CppValue type, @Nullable List<CppValue> operands)
    implements ModelledObject {
  @Override
  public @Nullable CppValue call(Invocation call, CppInterpreter run) {
    return call.name().equals("getNode") ? this : null;
  }
}
