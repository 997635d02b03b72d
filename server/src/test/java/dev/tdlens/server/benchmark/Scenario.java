package dev.tdlens.server.benchmark;

import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;

/** A backend of LLVM, and three edits that its author might make. */
record Scenario(String target, Edit pattern, Edit instruction, Edit baseClass) {
  /** Inserts text that differs in each round after a marker, or without one at the file's end. */
  record Edit(String file, String after, IntFunction<String> insertion) {
    String apply(String text, int round) {
      int found = after.isEmpty() ? text.length() : text.indexOf(after);
      if (found < 0) {
        throw new IllegalStateException(file + " has no " + after);
      }
      int at = found + after.length();
      return text.substring(0, at) + insertion.apply(round) + text.substring(at);
    }
  }

  static final List<Scenario> ALL =
      List.of(
          new Scenario(
              "MSP430",
              patterns("MSP430InstrInfo.td", "(i16 (xor GR16:$a, %d))", "(SWPB16r GR16:$a)"),
              mnemonic("MSP430InstrInfo.td", "\"swpb"),
              field("MSP430InstrFormats.td", "let Namespace = \"MSP430\";")),
          new Scenario(
              "AArch64",
              patterns("AArch64InstrAtomics.td", "(i32 (xor GPR32:$a, %d))", "(RBITWr GPR32:$a)"),
              mnemonic("AArch64InstrInfo.td", "OneOperandData<0b000100, \"clz"),
              field("AArch64InstrFormats.td", "field bits<32> Inst;")),
          new Scenario(
              "X86",
              patterns("X86InstrArithmetic.td", "(i32 (xor GR32:$a, %d))", "(NOT32r GR32:$a)"),
              mnemonic("X86InstrArithmetic.td", "\"lea{l}"),
              field("X86InstrFormats.td", "let Namespace = \"X86\";")),
          new Scenario(
              "RISCV",
              patterns("RISCVInstrInfoM.td", "(XLenVT (xor GPR:$a, %d))", "(ADDI GPR:$a, 1)"),
              mnemonic("RISCVInstrInfoM.td", "0b000, \"mul"),
              field("RISCVInstrFormats.td", "let Namespace = \"RISCV\";")));

  private static Edit patterns(String file, String source, String result) {
    return new Edit(
        file,
        "",
        round ->
            ("def : Pat<" + source + ", " + result + ">;\n").formatted(12345 + round).repeat(2));
  }

  private static Edit mnemonic(String file, String start) {
    return new Edit(file, start, Integer::toString);
  }

  /** A new field in the class from which the target's instructions derive. */
  private static Edit field(String file, String after) {
    return new Edit(file, after, round -> " int Added = " + round + ";");
  }

  /** The new field, with a value that nothing declares in odd rounds and mended in even ones. */
  Edit mistakenBaseClass() {
    return new Edit(
        baseClass.file,
        baseClass.after,
        round -> " int Added = " + (round % 2 == 1 ? "Lost" : round) + ";");
  }

  static Path root(Path llvm, String target) {
    return llvm.resolve("lib/Target").resolve(target).resolve(target + ".td");
  }
}
