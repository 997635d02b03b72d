package dev.tdlens.compiler.cpp.subtarget;

import dev.tdlens.compiler.cpp.interpret.ClassHierarchy;
import dev.tdlens.compiler.cpp.interpret.CppInterpreter;
import dev.tdlens.compiler.cpp.interpret.Invocation;
import dev.tdlens.compiler.cpp.interpret.ModelledObject;
import dev.tdlens.compiler.cpp.value.CppValue;
import org.jspecify.annotations.Nullable;

/** The instruction selector, of whose class all code in a target description becomes a part. */
public enum SelectorObject implements ModelledObject {
  INSTANCE;

  @Override
  public boolean isOfClass(String name, ClassHierarchy classes) {
    return classes.isSelector(name);
  }

  @Override
  public @Nullable CppValue call(Invocation call, CppInterpreter run) {
    return run.callMethod(this, call);
  }
}
