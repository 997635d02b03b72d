// Every instruction is one word: an opcode, up to three registers, and a 16-bit field.
class PebbleInst<bits<6> opcode, dag results, dag inputs, string asm, list<dag> pattern>
    : Instruction {
  field bits<32> Inst;
  let Inst{31...26} = opcode;

  let Namespace = "Pebble";
  let Size = 4;
  let OutOperandList = results;
  let InOperandList = inputs;
  let AsmString = asm;
  let Pattern = pattern;
}

// Up to three registers.
class FormatR<bits<6> opcode, dag results, dag inputs, string asm, list<dag> pattern = []>
    : PebbleInst<opcode, results, inputs, asm, pattern> {
  bits<4> rd;
  bits<4> ra;
  bits<4> rb;
  let Inst{25...22} = rd;
  let Inst{21...18} = ra;
  let Inst{17...14} = rb;
  let Inst{13...0} = 0;
}

// Two registers and a constant.
class FormatI<bits<6> opcode, dag results, dag inputs, string asm, list<dag> pattern = []>
    : PebbleInst<opcode, results, inputs, asm, pattern> {
  bits<4> rd;
  bits<4> ra;
  bits<16> k;
  let Inst{25...22} = rd;
  let Inst{21...18} = ra;
  let Inst{17...16} = 0;
  let Inst{15...0} = k;
}

// One register and a constant.
class FormatK<bits<6> opcode, dag results, dag inputs, string asm, list<dag> pattern = []>
    : FormatI<opcode, results, inputs, asm, pattern> {
  let ra = 0;
}
