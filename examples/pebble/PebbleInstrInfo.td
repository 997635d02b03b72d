def pebble_ret : SDNode<"PebbleISD::RET", SDTNone, [SDNPHasChain, SDNPOptInGlue, SDNPVariadic]>;

def simm16 : Operand<i32>, ImmLeaf<i32, [{ return isInt<16>(Imm); }]>;
def uimm16 : Operand<i32>, ImmLeaf<i32, [{ return isUInt<16>(Imm); }]>;
def uimm5 : Operand<i32>, ImmLeaf<i32, [{ return isUInt<5>(Imm); }]>;
def label : Operand<OtherVT>;

def LowHalf : SDNodeXForm<imm, [{
  return CurDAG->getTargetConstant(N->getZExtValue() & 0xffff, SDLoc(N), MVT::i32);
}]>;
def HighHalf : SDNodeXForm<imm, [{
  return CurDAG->getTargetConstant(N->getZExtValue() >> 16, SDLoc(N), MVT::i32);
}]>;

// Arithmetic

class RegisterForm<bits<6> opcode, string name, SDNode op>
    : FormatR<opcode, (outs GPR:$rd), (ins GPR:$ra, GPR:$rb), name # " $rd, $ra, $rb",
              [(set GPR:$rd, (op GPR:$ra, GPR:$rb))]>;

class ConstantForm<bits<6> opcode, string name, SDNode op, Operand constant>
    : FormatI<opcode, (outs GPR:$rd), (ins GPR:$ra, constant:$k), name # " $rd, $ra, $k",
              [(set GPR:$rd, (op GPR:$ra, constant:$k))]>;

multiclass Binary<bits<6> opcode, string name, SDNode op, Operand constant> {
  def rr : RegisterForm<opcode, name, op>;
  def ri : ConstantForm<!add(opcode, 1), name # "i", op, constant>;
}

defm ADD : Binary<2, "add", add, simm16>;
defm AND : Binary<4, "and", and, uimm16>;
defm OR : Binary<6, "or", or, uimm16>;
defm SHL : Binary<8, "shl", shl, uimm5>;
defm SRL : Binary<10, "srl", srl, uimm5>;
defm SRA : Binary<12, "sra", sra, uimm5>;
def SUBrr : RegisterForm<14, "sub", sub>;
def MULrr : RegisterForm<15, "mul", mul>, Requires<[HasMul]>;

// Mistake 1: the register form is lifted above the constant form. A register operand takes
// constants too, so XORri is never selected.
let AddedComplexity = 10 in
def XORrr : RegisterForm<16, "xor", xor>;
def XORri : ConstantForm<17, "xori", xor, uimm16>;

let Defs = [FLAGS] in {
  def ADDCrr : RegisterForm<18, "addc", addc>;
  let Uses = [FLAGS] in
  def ADDErr : RegisterForm<19, "adde", adde>;
}

// Moves

let isReMaterializable = true, isMoveImm = true, hasSideEffects = false in {
  def LI : FormatK<20, (outs GPR:$rd), (ins simm16:$k), "li $rd, $k",
                   [(set GPR:$rd, simm16:$k)]>;
  def LUI : FormatK<21, (outs GPR:$rd), (ins uimm16:$k), "lui $rd, $k">;
}

def : Pat<(i32 imm:$k), (ORri (LUI (HighHalf imm:$k)), (LowHalf imm:$k))>;

// Mistake 2: this pattern tests no opcode, so it takes every node that reaches it.
let isMoveReg = true, rb = 0 in
def MOV : FormatR<22, (outs GPR:$rd), (ins GPR:$ra), "mov $rd, $ra", [(set GPR:$rd, GPR:$ra)]>;

// Memory

def LW : FormatI<24, (outs GPR:$rd), (ins GPR:$ra, simm16:$k), "lw $rd, ${k}(${ra})",
                 [(set GPR:$rd, (load (add GPR:$ra, simm16:$k)))]>;
def SW : FormatI<25, (outs), (ins GPR:$rd, GPR:$ra, simm16:$k), "sw $rd, ${k}(${ra})",
                 [(store GPR:$rd, (add GPR:$ra, simm16:$k))]>;

def : Pat<(i32 (load GPR:$address)), (LW $address, 0)>;
def : Pat<(store GPR:$value, GPR:$address), (SW $value, $address, 0)>;

// Mistake 3: addc has a glue result, and here it is not the root of the pattern.
let Defs = [FLAGS] in
def ADDCm : FormatR<26, (outs), (ins GPR:$rd, GPR:$ra, GPR:$rb), "addc ($rd), $ra, $rb",
                    [(store (addc GPR:$ra, GPR:$rb), GPR:$rd)]>;

// Control flow

let isTerminator = true in {
  let isBranch = true, isBarrier = true, rd = 0 in
  def JMP : FormatK<28, (outs), (ins label:$k), "jmp $k", [(br bb:$k)]>;

  let isBranch = true in
  def BNZ : FormatK<29, (outs), (ins GPR:$rd, label:$k), "bnz $rd, $k",
                    [(brcond GPR:$rd, bb:$k)]>;

  let isReturn = true, isBarrier = true, Uses = [LR], rd = 0, k = 0 in
  def RET : FormatK<30, (outs), (ins), "ret", [(pebble_ret)]>;
}
