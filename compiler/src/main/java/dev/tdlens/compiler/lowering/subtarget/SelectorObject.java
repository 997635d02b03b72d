package dev.tdlens.compiler.lowering.subtarget;

import dev.tdlens.compiler.lowering.interpret.Instance;
import dev.tdlens.compiler.lowering.interpret.Interpreter;
import dev.tdlens.compiler.lowering.interpret.Invocation;
import dev.tdlens.compiler.lowering.value.CppValue;
import org.jspecify.annotations.Nullable;

/** The instruction selector, of whose class all code in a target description becomes a part. */
public enum SelectorObject implements Instance {
  INSTANCE;

  @Override
  public boolean isOfClass(String name) {
    return name.endsWith("DAGToDAGISel") || name.endsWith("DAGISel");
  }

  @Override
  public @Nullable CppValue call(Invocation call, Interpreter run) {
    return run.callMethod(this, call);
  }
}
