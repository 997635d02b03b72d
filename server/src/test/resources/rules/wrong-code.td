// Through a fragment and a multiclass.
def carrying : PatFrag<(ops node:$a, node:$b), (subc node:$a, node:$b)>;
multiclass Fused<SDNode outer> {
  def : Pat<(i32 (outer (carrying GPR:$a, GPR:$b))), (ADD $a, $b)>; // warning: glue-record-index
}
defm : Fused<bswap>;
defm : Fused<abs>;

def Negate : SDNodeXForm<imm, [{
  return CurDAG->getTargetConstant(-N->getSExtValue(), SDLoc(N), MVT::i32);
}]>;
def : Pat<(or GPR:$a, imm:$k), (INC $a, imm:$k)>; // warning: imm-range-mismatch
def : Pat<(xor GPR:$a, uimm4:$k), (ADDI $a, uimm4:$k)>;
def : Pat<(smin GPR:$a, uimm4:$k), (ADDI $a, (Negate $k))>;
def : Pat<(smax GPR:$a, simm8:$k), (ADDI $a, (Negate $k))>; // info: imm-range-mismatch
def : Pat<(ctpop GPR:$a), (INC $a, 16)>; // info: imm-range-mismatch
def : Pat<(shl GPR:$a, (i32 imm:$k)), (ADDI $a, imm:$k)>;

let Defs = [CC, R0] in
def ORDER : Inst<(outs), (ins GPR:$a), "o $a", [(set R0, (i32 (ctlz GPR:$a)))]>; // warning: implicit-def-mismatch

def OUT : Inst<(outs GPR:$d), (ins GPR:$a), "neg $a", [(set GPR:$d, (ineg GPR:$a))]>; // warning: missing-tied-operand
def PREFIX : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$ab), "p $d, ${ab}">; // info: missing-tied-operand
def ENCODED : Inst<(outs GPR:$d), (ins GPR:$a), "e $d"> { bits<2> a; }
def FLAGGED : Inst<(outs CCR:$d), (ins CCR:$a), "f $d">;

def half : SubRegIndex<32>;
def : Pat<(i64 (zext GPR:$a)), (REG_SEQUENCE GPR64, $a, half)>; // warning: bad-subreg-index

// The operand's class has the part, although no class that holds its type does.
def P0 : DemoReg<"p0"> { let SubRegs = [R0]; let SubRegIndices = [half]; }
def Pairs : RegisterClass<"Demo", [v2i32], 64, (add P0)>;
def : Pat<(i32 (cttz GPR:$a)), (EXTRACT_SUBREG (i32 (COPY_TO_REGCLASS $a, Pairs)), half)>;
