// What ties patterns to GlobalISel, with the generic instructions for the nodes of Nodes.td.

class RegisterBank<string title, list<RegisterClass> holds> {
  list<RegisterClass> RegisterClasses = holds;
  string Name = title;
}

class LLT;
def s32 : LLT;
def s64 : LLT;

class GIComplexOperandMatcher<LLT of, string function> {
  string MatcherFn = function;
  LLT Type = of;
}
class GICustomOperandRenderer<string function> { string RendererFn = function; }
class GIComplexPatternEquiv<ComplexPattern same> { ComplexPattern SelDAGEquivalent = same; }
class GISDNodeXFormEquiv<SDNodeXForm same> { SDNodeXForm SelDAGEquivalent = same; }

class GINodeEquiv<Instruction generic, SDNode same> {
  SDNode Node = same;
  Instruction I = generic;
  Instruction IfFloatingPoint;
  Instruction IfConvergent;
  Instruction IfSignExtend;
  Instruction IfZeroExtend;
  bit CheckMMOIsAtomic = false;
  bit CheckMMOIsNonAtomic = false;
}

class TypedOperand<bit pointer, bit immediate> : Operand<OtherVT> {
  bit IsImmediate = immediate;
  bit IsPointer = pointer;
}
foreach n = 0...5 in {
  def type#n : TypedOperand<false, false>;
  def ptype#n : TypedOperand<true, false>;
}
def untyped_imm_0 : TypedOperand<false, true>;

class GenericInstruction : StandardPseudoInstruction<(ins)>;

// Each pair is a node and its opcode without the G_; the opcode may be left out if it is the same.
multiclass Generic<dag results, dag inputs, list<list<string>> pairs> {
  foreach pair = pairs in {
    defvar opcode = "G_" # !toupper(pair[!sub(!size(pair), 1)]);
    def NAME#opcode : GenericInstruction {
      let OutOperandList = results;
      let InOperandList = inputs;
    }
    def NAME#opcode#"_equivalent" : GINodeEquiv<!cast<Instruction>(opcode), !cast<SDNode>(pair[0])>;
  }
}

defm "" : Generic<(outs type0:$d), (ins type0:$a, type0:$b), [
  ["add"], ["sub"], ["mul"], ["sdiv"], ["udiv"], ["srem"], ["urem"], ["and"], ["or"], ["xor"],
  ["smin"], ["smax"], ["umin"], ["umax"], ["saddsat"], ["uaddsat"], ["ssubsat"], ["usubsat"],
  ["mulhs", "smulh"], ["mulhu", "umulh"], ["fadd"], ["fsub"], ["fmul"], ["fdiv"], ["frem"],
  ["fminnum"], ["fmaxnum"], ["strict_fadd"], ["strict_fsub"], ["strict_fmul"], ["strict_fdiv"]]>;
defm "" : Generic<(outs type0:$d), (ins type0:$a, type1:$b), [
  ["shl"], ["srl", "lshr"], ["sra", "ashr"], ["rotl"], ["rotr"],
  ["extractelt", "extract_vector_elt"]]>;
defm "" : Generic<(outs type0:$d), (ins type0:$a), [
  ["abs"], ["bswap"], ["bitreverse"], ["fabs"], ["fneg"], ["fsqrt"], ["fceil"], ["ffloor"],
  ["frint"], ["ftrunc", "intrinsic_trunc"], ["strict_fsqrt"]]>;
defm "" : Generic<(outs type0:$d), (ins type1:$a), [
  ["anyext"], ["sext"], ["zext"], ["trunc"], ["bitconvert", "bitcast"], ["ctpop"], ["ctlz"],
  ["cttz"], ["fpextend", "fpext"], ["fpround", "fptrunc"], ["sint_to_fp", "sitofp"],
  ["uint_to_fp", "uitofp"], ["fp_to_sint", "fptosi"], ["fp_to_uint", "fptoui"],
#ifdef TDLENS_SINCE_23
  ["ctlz_zero_poison"], ["cttz_zero_poison"],
#else
  ["ctlz_zero_undef"], ["cttz_zero_undef"],
#endif
  ["splat_vector"], ["build_vector"]]>;
defm "" : Generic<(outs type0:$d), (ins type1:$a, type2:$b, type3:$c), [
  ["fma"], ["select"], ["insertelt", "insert_vector_elt"]]>;
defm "" : Generic<(outs type0:$d), (ins type0:$a, untyped_imm_0:$bits), [["sext_inreg"]]>;
defm "" : Generic<(outs type0:$d), (ins unknown:$value), [
  ["imm", "constant"], ["fpimm", "fconstant"], ["undef", "implicit_def"],
  ["intrinsic_wo_chain", "intrinsic"], ["intrinsic_w_chain", "intrinsic_w_side_effects"]]>;
defm "" : Generic<(outs ptype0:$d), (ins unknown:$place), [
  ["frameindex", "frame_index"], ["blockaddress", "block_addr"]]>;
defm "" : Generic<(outs), (ins unknown:$target), [["br"], ["trap"], ["debugtrap"]]>;
def G_INTRINSIC_void_equivalent : GINodeEquiv<G_INTRINSIC_W_SIDE_EFFECTS, intrinsic_void>;

// The opcode of a comparison or of a memory access depends on more than the node.
let OutOperandList = (outs type0:$d) in {
  let InOperandList = (ins unknown:$test, type1:$a, type1:$b) in
  foreach opcode = ["G_ICMP", "G_FCMP"] in def opcode : GenericInstruction;

  let InOperandList = (ins ptype1:$address) in
  foreach opcode = ["G_LOAD", "G_SEXTLOAD", "G_ZEXTLOAD"] in def opcode : GenericInstruction;
}
let OutOperandList = (outs), InOperandList = (ins type0:$value, ptype1:$address) in
def G_STORE : GenericInstruction;

let IfFloatingPoint = G_FCMP in
def G_ICMP_equivalent : GINodeEquiv<G_ICMP, setcc>;
let CheckMMOIsNonAtomic = true in {
  let IfSignExtend = G_SEXTLOAD, IfZeroExtend = G_ZEXTLOAD in
  def G_LOAD_equivalent : GINodeEquiv<G_LOAD, ld>;
  def G_STORE_equivalent : GINodeEquiv<G_STORE, st>;
}
