package dev.tdlens.compiler.isel.global.mir;

import dev.tdlens.compiler.machine.Intrinsic;
import dev.tdlens.compiler.record.BitValue;
import dev.tdlens.compiler.record.DagValue;
import dev.tdlens.compiler.record.Def;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads which operands of a generic instruction or an intrinsic are pointers or immediates. */
public final class GenericSignature {
  public static final String RESULTS = "OutOperandList";
  public static final String INPUTS = "InOperandList";

  private GenericSignature() {}

  /** The declared kind of an operand, such as {@code type0} or {@code ptype1}. */
  public static @Nullable Def operand(@Nullable Def instruction, String list, int index) {
    return instruction != null
            && instruction.find(list) instanceof DagValue operands
            && index < operands.size()
            && operands.argument(index) instanceof Def type
            && type.isA("TypedOperand")
        ? type
        : null;
  }

  public static boolean isPointer(@Nullable Def operand) {
    return operand != null && operand.find("IsPointer") == BitValue.ONE;
  }

  public static boolean isImmediate(@Nullable Def operand) {
    return operand != null && operand.find("IsImmediate") == BitValue.ONE;
  }

  public static boolean takesPointer(Intrinsic intrinsic, int parameter) {
    Def def = intrinsic.def();
    boolean resolved = def.find("TypeInfo") instanceof Def info && info.isSet("Types");
    List<Def> types = resolved ? def.def("TypeInfo").defs("Types") : def.defs("ParamTypes");
    int index = resolved ? intrinsic.results().size() + parameter : parameter;
    return index < types.size()
        && Stream.of("LLVMQualPointerType", "LLVMAnyPointerType").anyMatch(types.get(index)::isA);
  }

  public static boolean isConvergent(Intrinsic intrinsic) {
    return intrinsic.def().defs("IntrProperties").stream()
        .anyMatch(property -> property.isNamed("IntrConvergent"));
  }
}
