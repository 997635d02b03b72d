package dev.tdlens.server.benchmark;

/** A backend of any size, with one instruction for every ten patterns. */
final class GeneratedBackend {
  private static final String[] OPERATIONS = {
    "add", "sub", "and", "or", "xor", "mul", "shl", "srl", "sra", "smin"
  };

  private GeneratedBackend() {}

  static String withPatterns(int count) {
    StringBuilder text =
        new StringBuilder(
            """
            include "llvm/Target/Target.td"
            foreach n = 0...31 in def R#n : Register<"r"#n> { let Namespace = "Gen"; }
            def GPR : RegisterClass<"Gen", [i32], 32, (sequence "R%u", 0, 31)>;
            class Op<string name> : Instruction {
              let Namespace = "Gen";
              let OutOperandList = (outs GPR:$d);
              let InOperandList = (ins GPR:$a, GPR:$b);
              let AsmString = name # " $d, $a, $b";
            }
            def GenInstrInfo : InstrInfo;
            def Gen : Target { let InstructionSet = GenInstrInfo; }
            """);
    for (int i = 0; i < count; i++) {
      int instruction = i / OPERATIONS.length;
      if (i % OPERATIONS.length == 0) {
        text.append("def OP%d : Op<\"op%d\">;\n".formatted(instruction, instruction));
      }
      text.append(
          "def : Pat<(%s (%s GPR:$a, (i32 %d)), GPR:$b), (OP%d $a, $b)>;\n"
              .formatted(
                  OPERATIONS[i % OPERATIONS.length],
                  OPERATIONS[instruction % OPERATIONS.length],
                  instruction + 2,
                  instruction));
    }
    return text.toString();
  }
}
