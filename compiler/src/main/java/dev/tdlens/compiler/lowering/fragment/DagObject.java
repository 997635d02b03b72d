package dev.tdlens.compiler.lowering.fragment;

import static dev.tdlens.compiler.lowering.value.CppValue.Opaque.UNKNOWN;

import dev.tdlens.compiler.lowering.interpret.Instance;
import dev.tdlens.compiler.lowering.interpret.Interpreter;
import dev.tdlens.compiler.lowering.interpret.Invocation;
import dev.tdlens.compiler.lowering.subtarget.SelectorObject;
import dev.tdlens.compiler.lowering.value.Choice;
import dev.tdlens.compiler.lowering.value.CppValue;
import dev.tdlens.compiler.lowering.value.Int;
import dev.tdlens.compiler.lowering.value.Mvt;
import org.jspecify.annotations.Nullable;

/** The selector together with its {@code CurDAG}, through which transforms make constants. */
enum DagObject implements Instance {
  INSTANCE;

  @Override
  public boolean isOfClass(String name) {
    return SelectorObject.INSTANCE.isOfClass(name);
  }

  @Override
  public @Nullable CppValue field(String name, Interpreter run) {
    return name.equals("CurDAG") ? this : null;
  }

  @Override
  public @Nullable CppValue call(Invocation call, Interpreter run) {
    return switch (call.name()) {
      case "getTargetConstant", "getSignedTargetConstant", "getConstant", "getSignedConstant" ->
          Choice.map(
              call.argument(0),
              run.live(),
              value -> Choice.map(call.argument(2), run.live(), type -> constant(value, type)));
      default -> run.callMethod(this, call);
    };
  }

  private static CppValue constant(CppValue value, CppValue type) {
    if (!((value instanceof Wide wide ? wide.bits() : value) instanceof Int bits)) {
      return UNKNOWN;
    }
    boolean sized = type instanceof Mvt known && known.isInteger() && known.bits() <= Long.SIZE;
    return new ConstantObject(bits.as(sized ? ((Mvt) type).bits() : Long.SIZE, false), type);
  }
}
