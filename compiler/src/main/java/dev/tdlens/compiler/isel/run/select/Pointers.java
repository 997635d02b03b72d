package dev.tdlens.compiler.isel.run.select;

import dev.tdlens.compiler.cpp.Subtarget;
import dev.tdlens.compiler.machine.OperandType;
import dev.tdlens.compiler.machine.Target;
import dev.tdlens.compiler.machine.register.RegisterClass;
import dev.tdlens.compiler.machine.type.ValueType;
import dev.tdlens.compiler.record.DagValue;
import dev.tdlens.compiler.record.Def;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds what {@code iPTR} is in one subtarget. LLVM takes that from the data layout, which a target
 * description does not hold, but the description has to agree with it.
 */
final class Pointers {
  private Pointers() {}

  /** The type that the description declares, or else the widest legal integer of up to 64 bits. */
  static Optional<ValueType> typeIn(Target target, Subtarget subtarget, int mode) {
    return declared(target, mode)
        .or(
            () ->
                target.types().legal().in(mode).stream()
                    .filter(type -> type.isScalarInteger() && type.bits() <= Long.SIZE)
                    .sorted(Comparator.comparingInt(ValueType::bits).reversed())
                    .filter(subtarget::mayHaveRegistersFor)
                    .findFirst());
  }

  /**
   * Since LLVM 22, a target replaces {@code ptr_rc} in the standard pseudo instructions with its
   * own class for pointers, which may depend on the hardware mode.
   */
  private static Optional<ValueType> declared(Target target, int mode) {
    return target.records().derivedFrom("TargetSpecializedStandardPseudoInstruction").stream()
        .flatMap(
            own ->
                Stream.of("OutOperandList", "InOperandList")
                    .flatMap(list -> replacingPointers(own, list)))
        .flatMap(operand -> firstTypeOf(operand, target, mode))
        .filter(ValueType::isScalarInteger)
        .findFirst();
  }

  private static Stream<Def> replacingPointers(Def own, String list) {
    List<Def> operands = new ArrayList<>();
    if (own.find("Instruction") instanceof Def standard
        && standard.find(list) instanceof DagValue before
        && own.find(list) instanceof DagValue after) {
      for (int i = 0; i < Math.min(before.size(), after.size()); i++) {
        if (before.argument(i) instanceof Def old
            && old.isA("PointerLikeRegClass")
            && after.argument(i) instanceof Def operand) {
          operands.add(operand);
        }
      }
    }
    return operands.stream();
  }

  /** A class may list wider types too, but the first is the one that its registers are made for. */
  private static Stream<ValueType> firstTypeOf(Def operand, Target target, int mode) {
    OperandType type = target.operandType(operand);
    RegisterClass held = type == null ? null : target.registerClassOf(type, mode);
    return Stream.ofNullable(held)
        .flatMap(found -> found.types().stream().limit(1))
        .flatMap(first -> first.in(mode).stream());
  }
}
