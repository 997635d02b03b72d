package dev.tdlens.compiler.cpp.interpret;

import dev.tdlens.compiler.cpp.value.CppValue;

/**
 * What unread code made of a mutable object, as in {@code Helper H(*this)}. It may have kept the
 * object, so each of its methods may change that too.
 */
record Holder(ModelledObject held) implements ModelledObject {
  @Override
  public CppValue call(Invocation call, CppInterpreter run) {
    handedTo(call.name(), run);
    return this;
  }

  @Override
  public boolean isObject() {
    return false;
  }

  @Override
  public boolean isMutable(CppInterpreter run) {
    return true;
  }

  @Override
  public void handedTo(String callee, CppInterpreter run) {
    held.handedTo(callee, run);
  }
}
