// The registers of the made-up machine that these examples share. Each example adds the few
// instructions that it is about, and its Target.

include "llvm/Target/Target.td"

let Namespace = "Flint" in {
  def lane0 : SubRegIndex<32>;
  def lane1 : SubRegIndex<32, 32>;

  foreach n = 0...7 in {
    def R#n : Register<"r"#n>;
    def X#n : Register<"x"#n>;
    def S#n : Register<"s"#n>;
  }

  let SubRegIndices = [lane0, lane1], CoveredBySubRegs = true in {
    def D0 : RegisterWithSubRegs<"d0", [S0, S1]>;
    def D1 : RegisterWithSubRegs<"d1", [S2, S3]>;
    def D2 : RegisterWithSubRegs<"d2", [S4, S5]>;
    def D3 : RegisterWithSubRegs<"d3", [S6, S7]>;
  }
}

def Word : RegisterClass<"Flint", [i32], 32, (sequence "R%u", 0, 7)>;
def Long : RegisterClass<"Flint", [i64], 64, (sequence "X%u", 0, 7)>;
def Single : RegisterClass<"Flint", [f32], 32, (sequence "S%u", 0, 7)>;
def Double : RegisterClass<"Flint", [f64, v2f32], 64, (sequence "D%u", 0, 3)>;

class Op<dag results, dag inputs, list<dag> pattern = []> : Instruction {
  let Namespace = "Flint";
  let OutOperandList = results;
  let InOperandList = inputs;
  let AsmString = !tolower(NAME);
  let Pattern = pattern;
}

def FlintInstrInfo : InstrInfo;

class FlintTarget : Target {
  let InstructionSet = FlintInstrInfo;
}
