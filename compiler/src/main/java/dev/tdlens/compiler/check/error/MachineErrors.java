package dev.tdlens.compiler.check.error;

import dev.tdlens.compiler.check.rule.RulePage;
import java.util.List;

/** The pages of the errors in the description of a machine. */
public final class MachineErrors {
  public static final List<RulePage> ALL =
      List.of(
          page(
              "bad-target",
              "A root defines more than one `Target`.",
              """
              Each run of `llvm-tblgen` works on one target. Put variants into subtarget features,
              or into roots of their own.
              """,
              "def Other : Target { let InstructionSet = DemoInstrInfo; }\n",
              "def : Processor<\"other\", NoItineraries, [FeatureMul]>;\n"),
          page(
              "bad-field",
              "A field that a back end reads is unset, or holds the wrong kind of value.",
              """
              TableGen lets any field be `?`, but the back ends stop at one that they need.
              """,
              "def SUB : RR<\"sub\"> { let AsmString = ?; }\n",
              "def SUB : RR<\"sub\"> { let AsmString = \"\"; }\n"),
          page(
              "bad-value-type",
              "A `ValueType` is used where it does not stand for one machine type.",
              """
              A type that depends on the hardware mode cannot be chosen by another mode, and a
              number must be one of `MVT`.
              """,
              """
              def Inner : ValueTypeByHwMode<[DefaultMode], [i32]>;
              def Outer : ValueTypeByHwMode<[DefaultMode], [Inner]>;
              def Any32 : RegisterClass<"Demo", [Outer], 32, (add R0)>;
              """,
              """
              def Outer : ValueTypeByHwMode<[DefaultMode], [i32]>;
              def Any32 : RegisterClass<"Demo", [Outer], 32, (add R0)>;
              """),
          page(
              "bad-hardware-mode",
              "A choice by hardware mode lists a mode twice, or leaves one without a value.",
              """
              The list of modes and the list of values are paired by position, so they must be
              equally long.
              """,
              """
              def Word : ValueTypeByHwMode<[DefaultMode, DefaultMode], [i32, i64]>;
              def Words : RegisterClass<"Demo", [Word], 32, (add R0)>;
              """,
              """
              def Word : ValueTypeByHwMode<[DefaultMode], [i32]>;
              def Words : RegisterClass<"Demo", [Word], 32, (add R0)>;
              """),
          page(
              "bad-register-class",
              "A register class has no type, or a field out of range.",
              """
              A class needs a type and a size. Its `AllocationPriority` is from 0 to 31, its
              `CopyCost` at most 255, and its alternative orders list only its own members.
              """,
              """
              def Low : RegisterClass<"Demo", [i32], 32, (add R0)> { let AllocationPriority = 99; }
              """,
              """
              def Low : RegisterClass<"Demo", [i32], 32, (add R0)> { let AllocationPriority = 9; }
              """),
          page(
              "bad-register-set",
              "A set of registers, or of tuples, cannot be worked out.",
              """
              The operators are `add`, `sub`, `and`, `shl`, `trunc`, `rotl`, `rotr`, `decimate`,
              `interleave` and `sequence`. Tuples need an index for each part, and a name for each
              tuple if any has one.
              """,
              "def Low : RegisterClass<\"Demo\", [i32], 32, (sequence \"R%u\", 0, 4)>;\n",
              "def Low : RegisterClass<\"Demo\", [i32], 32, (sequence \"R%u\", 0, 3)>;\n"),
          page(
              "bad-sub-register",
              "A register's parts and their indices do not agree.",
              """
              `SubRegs` and `SubRegIndices` are paired by position, and neither lists anything
              twice. From LLVM 23 on, parts that lie end to end must also fit in the register.
              """,
              """
              def lo : SubRegIndex<32>;
              def P0 : DemoReg<"p0"> { let SubRegs = [R0, R1]; let SubRegIndices = [lo, lo]; }
              """,
              """
              def lo : SubRegIndex<32>;
              def hi : SubRegIndex<32, 32>;
              def P0 : DemoReg<"p0"> { let SubRegs = [R0, R1]; let SubRegIndices = [lo, hi]; }
              """),
          page(
              "bad-operand",
              "An instruction's operand list, or an operand's default, is malformed.",
              """
              Each entry of `outs` and `ins` is a register class or an `Operand`, with a name of
              its own.
              """,
              "def NEG : Inst<(outs GPR:$a), (ins GPR:$a), \"neg $a\">;\n",
              "def NEG : Inst<(outs GPR:$d), (ins GPR:$a), \"neg $d, $a\">;\n"),
          page(
              "bad-constraint",
              "An instruction's `Constraints` cannot be read.",
              """
              A constraint is `$output = $input`, with blanks around the sign, or `@earlyclobber
              $output`. An operand takes one constraint.
              """,
              "def SUB : RR<\"sub\"> { let Constraints = \"$dst = $a\"; }\n",
              "def SUB : RR<\"sub\"> { let Constraints = \"$d = $a\"; }\n"),
          page(
              "bad-node",
              "An `SDNode`, its profile or a `ComplexPattern` is malformed.",
              """
              The finding names the property or constraint that does not fit. A commutative node
              needs two operands to swap.
              """,
              """
              def count : SDNode<"DemoISD::COUNT", SDTIntUnaryOp, [SDNPCommutative]>;
              def : Pat<(i32 (count GPR:$a)), (INC $a, 1)>;
              """,
              """
              def count : SDNode<"DemoISD::COUNT", SDTIntUnaryOp>;
              def : Pat<(i32 (count GPR:$a)), (INC $a, 1)>;
              """),
          page(
              "bad-intrinsic",
              "An intrinsic that a pattern uses is malformed.",
              """
              Its name starts with `int_`, and a type that matches another refers to an overloaded
              one.
              """,
              """
              def demo_twice : Intrinsic<[llvm_i32_ty], [llvm_i32_ty], [IntrNoMem]>;
              def : Pat<(demo_twice GPR:$a), (ADD $a, $a)>;
              """,
              """
              def int_demo_twice : Intrinsic<[llvm_i32_ty], [llvm_i32_ty], [IntrNoMem]>;
              def : Pat<(int_demo_twice GPR:$a), (ADD $a, $a)>;
              """));

  private MachineErrors() {}

  private static RulePage page(
      String code, String summary, String reason, String bad, String good) {
    return RulePage.ofError(code, RulePage.Group.MACHINE_ERRORS, summary, reason, bad, good);
  }
}
