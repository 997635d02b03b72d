package dev.tdlens.compiler.lowering.fragment;

import dev.tdlens.compiler.lowering.interpret.Instance;
import dev.tdlens.compiler.lowering.interpret.Interpreter;
import dev.tdlens.compiler.lowering.interpret.Invocation;
import dev.tdlens.compiler.lowering.value.CppValue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A register or an instruction that the selector's C++ has made.
 *
 * @param name an enumerator such as {@code Demo::R0}
 * @param operands null for a register
 */
record BuiltObject(CppValue name, CppValue type, @Nullable List<CppValue> operands)
    implements Instance {
  @Override
  public @Nullable CppValue call(Invocation call, Interpreter run) {
    return call.name().equals("getNode") ? this : null;
  }
}
