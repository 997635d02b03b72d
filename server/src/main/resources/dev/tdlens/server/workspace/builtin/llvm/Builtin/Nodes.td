// The generic nodes of scalar code, and a few for vectors.

// A result and some operands, all of one type.
class UniformProfile<int operands, SDTypeConstraint kind>
    : SDTypeProfile<1, operands,
                    !foreach(n, !range(operands), SDTCisSameAs<0, !add(n, 1)>) # [kind]>;

// One value made from another that has as many lanes.
class ConversionProfile<list<SDTypeConstraint> rules>
    : SDTypeProfile<1, 1, rules # [SDTCisSameNumEltsAs<0, 1>]>;

defvar ints = [SDTCisInt<0>, SDTCisInt<1>]<SDTypeConstraint>;
defvar floats = [SDTCisFP<0>, SDTCisFP<1>]<SDTypeConstraint>;

def SDTNone : SDTypeProfile<0, 0, []>;
def SDTUNDEF : SDTypeProfile<1, 0, []>;
def SDTUnaryOp : SDTypeProfile<1, 1, []>;
def SDTPtrLeaf : SDTypeProfile<1, 0, [SDTCisPtrTy<0>]>;
def SDTOther : SDTypeProfile<1, 0, [SDTCisVT<0, OtherVT>]>;
def SDTIntUnaryOp : UniformProfile<1, SDTCisInt<0>>;
def SDTIntBinOp : UniformProfile<2, SDTCisInt<0>>;
def SDTFPUnaryOp : UniformProfile<1, SDTCisFP<0>>;
def SDTFPBinOp : UniformProfile<2, SDTCisFP<0>>;
def SDTFPTernaryOp : UniformProfile<3, SDTCisFP<0>>;
def SDTIntBitCountUnaryOp : ConversionProfile<ints>;
def SDTIntExtendOp : ConversionProfile<ints # [SDTCisOpSmallerThanOp<1, 0>]>;
def SDTIntTruncOp : ConversionProfile<ints # [SDTCisOpSmallerThanOp<0, 1>]>;
def SDTFPExtendOp : ConversionProfile<floats # [SDTCisOpSmallerThanOp<1, 0>]>;
def SDTFPRoundOp : ConversionProfile<floats # [SDTCisOpSmallerThanOp<0, 1>]>;
def SDTIntToFPOp : ConversionProfile<[SDTCisFP<0>, SDTCisInt<1>]>;
def SDTFPToIntOp : ConversionProfile<[SDTCisInt<0>, SDTCisFP<1>]>;
def SDTIntShiftOp
    : SDTypeProfile<1, 2, [SDTCisInt<0>, SDTCisInt<2>, SDTCisSameAs<0, 1>, SDTCisSameNumEltsAs<0, 2>]>;
def SDTSetCC : SDTypeProfile<1, 3, [SDTCisVT<3, OtherVT>, SDTCisSameAs<1, 2>, SDTCisInt<0>]>;
def SDTSelect : SDTypeProfile<1, 3, [SDTCisSameAs<0, 2>, SDTCisSameAs<0, 3>, SDTCisInt<1>]>;
def SDTLoad : SDTypeProfile<1, 1, [SDTCisPtrTy<1>]>;
def SDTStore : SDTypeProfile<0, 2, [SDTCisPtrTy<1>]>;
def SDTBr : SDTypeProfile<0, 1, [SDTCisVT<0, OtherVT>]>;
def SDTBrcond : SDTypeProfile<0, 2, [SDTCisVT<1, OtherVT>, SDTCisInt<0>]>;
def SDTBrind : SDTypeProfile<0, 1, [SDTCisPtrTy<0>]>;

class SDCallSeqStart<list<SDTypeConstraint> rules> : SDTypeProfile<0, 2, rules>;
class SDCallSeqEnd<list<SDTypeConstraint> rules> : SDTypeProfile<0, 2, rules>;

// Nodes whose enumerator is their name in capitals.
multiclass Nodes<list<string> names, SDTypeProfile shape, list<SDNodeProperty> traits = []> {
  foreach name = names in
    def NAME#name : SDNode<"ISD::" # !toupper(name), shape, traits>;
}

defvar regroups = [SDNPCommutative, SDNPAssociative];

defm "" : Nodes<["add", "mul", "and", "or", "xor", "smin", "smax", "umin", "umax"], SDTIntBinOp,
                regroups>;
defm "" : Nodes<["mulhs", "mulhu", "saddsat", "uaddsat"], SDTIntBinOp, [SDNPCommutative]>;
defm "" : Nodes<["sub", "sdiv", "udiv", "srem", "urem", "ssubsat", "usubsat"], SDTIntBinOp>;
defm "" : Nodes<["shl", "srl", "sra", "rotl", "rotr"], SDTIntShiftOp>;
defm "" : Nodes<["abs", "bswap", "bitreverse"], SDTIntUnaryOp>;
defm "" : Nodes<["ctpop", "ctlz", "cttz"], SDTIntBitCountUnaryOp>;
#ifdef TDLENS_SINCE_23
defm "" : Nodes<["ctlz_zero_poison", "cttz_zero_poison"], SDTIntBitCountUnaryOp>;
#else
defm "" : Nodes<["ctlz_zero_undef", "cttz_zero_undef"], SDTIntBitCountUnaryOp>;
#endif
defm "" : Nodes<["addc"], SDTIntBinOp, [SDNPCommutative, SDNPOutGlue]>;
defm "" : Nodes<["adde"], SDTIntBinOp, [SDNPCommutative, SDNPOutGlue, SDNPInGlue]>;
defm "" : Nodes<["subc"], SDTIntBinOp, [SDNPOutGlue]>;
defm "" : Nodes<["sube"], SDTIntBinOp, [SDNPOutGlue, SDNPInGlue]>;

defm "" : Nodes<["fadd", "fmul"], SDTFPBinOp, [SDNPCommutative]>;
defm "" : Nodes<["fminnum", "fmaxnum"], SDTFPBinOp, regroups>;
defm "" : Nodes<["fsub", "fdiv", "frem"], SDTFPBinOp>;
defm "" : Nodes<["fabs", "fneg", "fsqrt", "fceil", "ffloor", "ftrunc", "frint"], SDTFPUnaryOp>;
defm "" : Nodes<["fma"], SDTFPTernaryOp, [SDNPCommutative]>;
defm "" : Nodes<["strict_fadd", "strict_fmul"], SDTFPBinOp, [SDNPHasChain, SDNPCommutative]>;
defm "" : Nodes<["strict_fsub", "strict_fdiv"], SDTFPBinOp, [SDNPHasChain]>;
defm "" : Nodes<["strict_fsqrt"], SDTFPUnaryOp, [SDNPHasChain]>;

defm "" : Nodes<["sint_to_fp", "uint_to_fp"], SDTIntToFPOp>;
defm "" : Nodes<["fp_to_sint", "fp_to_uint"], SDTFPToIntOp>;
def anyext : SDNode<"ISD::ANY_EXTEND", SDTIntExtendOp>;
def sext : SDNode<"ISD::SIGN_EXTEND", SDTIntExtendOp>;
def zext : SDNode<"ISD::ZERO_EXTEND", SDTIntExtendOp>;
def trunc : SDNode<"ISD::TRUNCATE", SDTIntTruncOp>;
def fpextend : SDNode<"ISD::FP_EXTEND", SDTFPExtendOp>;
def fpround : SDNode<"ISD::FP_ROUND", SDTFPRoundOp>;
def bitconvert : SDNode<"ISD::BITCAST", SDTUnaryOp>;
def sext_inreg : SDNode<"ISD::SIGN_EXTEND_INREG", SDTypeProfile<1, 2, [
  SDTCisInt<0>, SDTCisSameAs<0, 1>, SDTCisVT<2, OtherVT>, SDTCisVTSmallerThanOp<2, 1>]>>;

defm "" : Nodes<["setcc"], SDTSetCC>;
defm "" : Nodes<["select"], SDTSelect>;
def selectcc : SDNode<"ISD::SELECT_CC", SDTypeProfile<1, 5, [
  SDTCisSameAs<0, 3>, SDTCisSameAs<0, 4>, SDTCisSameAs<1, 2>, SDTCisVT<5, OtherVT>]>>;

defm "" : Nodes<["br"], SDTBr, [SDNPHasChain]>;
defm "" : Nodes<["brcond"], SDTBrcond, [SDNPHasChain]>;
defm "" : Nodes<["brind"], SDTBrind, [SDNPHasChain]>;
defm "" : Nodes<["trap", "debugtrap"], SDTNone, [SDNPHasChain, SDNPSideEffect]>;
def brcc : SDNode<"ISD::BR_CC", SDTypeProfile<0, 4, [
  SDTCisSameAs<1, 2>, SDTCisVT<0, OtherVT>, SDTCisVT<3, OtherVT>]>, [SDNPHasChain]>;

def ld : SDNode<"ISD::LOAD", SDTLoad, [SDNPMemOperand, SDNPMayLoad, SDNPHasChain]>;
def st : SDNode<"ISD::STORE", SDTStore, [SDNPMemOperand, SDNPMayStore, SDNPHasChain]>;

defm "" : Nodes<["build_vector"], SDTypeProfile<1, -1, []>>;
defm "" : Nodes<["scalar_to_vector", "splat_vector"], SDTUnaryOp>;
defm "" : Nodes<["vector_shuffle"], SDTypeProfile<1, 2, [SDTCisSameAs<0, 1>, SDTCisSameAs<0, 2>]>>;
def extractelt : SDNode<"ISD::EXTRACT_VECTOR_ELT",
                        SDTypeProfile<1, 2, [SDTCisPtrTy<2>, SDTCisEltOfVec<0, 1>]>>;
def insertelt : SDNode<"ISD::INSERT_VECTOR_ELT",
                       SDTypeProfile<1, 3, [SDTCisPtrTy<3>, SDTCisSameAs<0, 1>, SDTCisEltOfVec<2, 1>]>>;

// Leaves. An address comes in two forms; selection leaves the one with a t alone.
defm "" : Nodes<["undef"], SDTUNDEF>;
def bb : SDNode<"ISD::BasicBlock", SDTOther, [], "BasicBlockSDNode">;
def cond : SDNode<"ISD::CONDCODE", SDTOther, [], "CondCodeSDNode">;
def vt : SDNode<"ISD::VALUETYPE", SDTOther, [], "VTSDNode">;

foreach kind = [["blockaddress", "BlockAddress"], ["constpool", "ConstantPool"],
                ["externalsym", "ExternalSymbol"], ["frameindex", "FrameIndex"],
                ["globaladdr", "GlobalAddress"], ["jumptable", "JumpTable"]] in {
  defvar name = kind[0];
  def name : SDNode<"ISD::" # kind[1], SDTPtrLeaf, [], kind[1] # "SDNode">;
  def t#name : SDNode<"ISD::Target" # kind[1], SDTPtrLeaf, [], kind[1] # "SDNode">;
}

// What a call of an intrinsic becomes.
defm "" : Nodes<["intrinsic_wo_chain"], SDTypeProfile<1, -1, [SDTCisPtrTy<1>]>>;
defm "" : Nodes<["intrinsic_w_chain"], SDTypeProfile<1, -1, [SDTCisPtrTy<1>]>, [SDNPHasChain]>;
defm "" : Nodes<["intrinsic_void"], SDTypeProfile<0, -1, [SDTCisPtrTy<0>]>, [SDNPHasChain]>;
