package dev.tdlens.compiler.cpp.interpret;

import dev.tdlens.compiler.cpp.value.CppValue;
import org.jspecify.annotations.Nullable;

/** An object of LLVM's that is modelled in Java: the subtarget, a node, the lowering itself. */
public interface ModelledObject extends CppValue {
  /** The result of a method; null if the object has no such method that is understood. */
  @Nullable CppValue call(Invocation call, CppInterpreter run);

  @Override
  default boolean isObject() {
    return true;
  }

  /** A field, which its methods also see by its bare name; null if it is not modelled. */
  default @Nullable CppValue field(String name, CppInterpreter run) {
    return null;
  }

  /** Whether the backend's class of this name is the object's own or a base of it. */
  default boolean isOfClass(String name, ClassHierarchy classes) {
    return false;
  }

  /** Whether its methods follow calls of the backend's other functions. */
  default boolean followsCalls() {
    return true;
  }

  /** Whether a call has no effect that matters, so that a loop of such calls can be skipped. */
  default boolean ignores(String callee) {
    return false;
  }

  /** Hears that one of its methods passed over a call of this name. */
  default void passedOver(String callee, CppInterpreter run) {}

  /** Whether code that is given the object at this point of a run can change it. */
  default boolean isMutable(CppInterpreter run) {
    return false;
  }

  /** Hears, if it is mutable, that it was given to a function which is not followed. */
  default void handedTo(String callee, CppInterpreter run) {}
}
