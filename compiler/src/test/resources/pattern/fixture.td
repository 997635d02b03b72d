// The target that the pattern tests extend. It compiles with LLVM's Target.td and the built-in one.
include "llvm/Target/Target.td"

class Reg : Register<""> { let Namespace = "T"; }
foreach n = 0...7 in { def R#n : Reg; def X#n : Reg; def F#n : Reg; def V#n : Reg; }
def FLAGS : Reg;

def GPR : RegisterClass<"T", [i32], 32, (sequence "R%u", 0, 7)>;
def WIDE : RegisterClass<"T", [i64], 64, (sequence "X%u", 0, 7)>;
def FPR : RegisterClass<"T", [f32], 32, (sequence "F%u", 0, 7)>;
def VEC : RegisterClass<"T", [v4i32, v2i64, v4f32], 128, (sequence "V%u", 0, 7)>;
def CCR : RegisterClass<"T", [i32], 32, (add FLAGS)>;

def HasA : Predicate<"a">;
def HasB : Predicate<"b">;

class Inst<dag results, dag operands, list<dag> pattern = []> : Instruction {
  let Namespace = "T";
  let OutOperandList = results;
  let InOperandList = operands;
  let Pattern = pattern;
}

let hasSideEffects = 0, mayLoad = 0, mayStore = 0 in {
  def ONE : Inst<(outs GPR:$d), (ins GPR:$a)>;
  def TWO : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b)>;
  def THREE : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b, GPR:$c)>;
  def IMM : Inst<(outs GPR:$d), (ins GPR:$a, i32imm:$i)>;
  def WIDEN : Inst<(outs WIDE:$d), (ins GPR:$a)>;
  def FONE : Inst<(outs FPR:$d), (ins FPR:$a)>;
  def VONE : Inst<(outs VEC:$d), (ins VEC:$a)>;
  def ANY : Inst<(outs unknown:$d), (ins variable_ops)>;
}

def negate : SDNodeXForm<imm, [{ return negate(N); }]>;
def small : ImmLeaf<i32, [{ return isInt<8>(Imm); }], negate>;
def addr : ComplexPattern<i32, 2, "selectAddress">;
def mem : Operand<i32> { let MIOperandInfo = (ops GPR:$base, i32imm:$offset); }

def TInstrInfo : InstrInfo;
def T : Target { let InstructionSet = TInstrInfo; }
