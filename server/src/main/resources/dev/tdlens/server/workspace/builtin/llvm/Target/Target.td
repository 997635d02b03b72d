// The stand-in that tdlens uses when it finds no LLVM. It offers the class, field and node names
// that a small backend needs, in the shape that LLVM 22 gives them, and nothing else: few vector
// types, no atomics, the basics of GlobalISel, and none of LLVM's intrinsics.

include "llvm/Builtin/Types.td"
include "llvm/Builtin/Subtargets.td"
include "llvm/Builtin/Registers.td"
include "llvm/Builtin/Instructions.td"
include "llvm/Builtin/Assembly.td"
include "llvm/Builtin/Patterns.td"
include "llvm/Builtin/Nodes.td"
include "llvm/Builtin/Fragments.td"
include "llvm/Builtin/Intrinsics.td"
include "llvm/Builtin/Schedules.td"
include "llvm/Builtin/Conventions.td"
include "llvm/Builtin/GlobalISel.td"

class InstrInfo {
  bit guessInstructionProperties = true;
  bit isLittleEndianEncoding = false;
}

class Target {
  InstrInfo InstructionSet;
  int AllowRegisterRenaming = 0;
  list<AsmWriter> AssemblyWriters = [DefaultAsmWriter];
  list<AsmParser> AssemblyParsers = [DefaultAsmParser];
  list<AsmParserVariant> AssemblyParserVariants = [DefaultAsmParserVariant];
}
