package dev.tdlens.compiler.machine.node;

/**
 * The generic opcodes that the code names, after the enumerators of LLVM's namespace {@code ISD}.
 * Any other is made by {@link Opcode#named}.
 */
public final class Isd {
  public static final Opcode ABS = Opcode.generic("ABS");
  public static final Opcode ADD = Opcode.generic("ADD");
  public static final Opcode AND = Opcode.generic("AND");
  public static final Opcode ANNOTATION_LABEL = Opcode.generic("ANNOTATION_LABEL");
  public static final Opcode ANY_EXTEND = Opcode.generic("ANY_EXTEND");
  public static final Opcode ATOMIC_FENCE = Opcode.generic("ATOMIC_FENCE");
  public static final Opcode BASIC_BLOCK = Opcode.generic("BasicBlock");
  public static final Opcode BITCAST = Opcode.generic("BITCAST");
  public static final Opcode BITREVERSE = Opcode.generic("BITREVERSE");
  public static final Opcode BLOCK_ADDRESS = Opcode.generic("BlockAddress");
  public static final Opcode BR = Opcode.generic("BR");
  public static final Opcode BRCOND = Opcode.generic("BRCOND");
  public static final Opcode BRIND = Opcode.generic("BRIND");
  public static final Opcode BR_CC = Opcode.generic("BR_CC");
  public static final Opcode BSWAP = Opcode.generic("BSWAP");
  public static final Opcode BUILD_VECTOR = Opcode.generic("BUILD_VECTOR");
  public static final Opcode CALLSEQ_END = Opcode.generic("CALLSEQ_END");
  public static final Opcode CALLSEQ_START = Opcode.generic("CALLSEQ_START");
  public static final Opcode CONDCODE = Opcode.generic("CONDCODE");
  public static final Opcode CONSTANT = Opcode.generic("Constant");
  public static final Opcode CONSTANT_FP = Opcode.generic("ConstantFP");
  public static final Opcode CONSTANT_POOL = Opcode.generic("ConstantPool");
  public static final Opcode COPY_FROM_REG = Opcode.generic("CopyFromReg");
  public static final Opcode COPY_TO_REG = Opcode.generic("CopyToReg");
  public static final Opcode CTLZ = Opcode.generic("CTLZ");
  public static final Opcode CTLZ_ZERO_POISON = Opcode.generic("CTLZ_ZERO_POISON");
  public static final Opcode CTPOP = Opcode.generic("CTPOP");
  public static final Opcode CTTZ = Opcode.generic("CTTZ");
  public static final Opcode CTTZ_ZERO_POISON = Opcode.generic("CTTZ_ZERO_POISON");
  public static final Opcode EH_LABEL = Opcode.generic("EH_LABEL");
  public static final Opcode ENTRY_TOKEN = Opcode.generic("EntryToken");
  public static final Opcode EXTERNAL_SYMBOL = Opcode.generic("ExternalSymbol");
  public static final Opcode FABS = Opcode.generic("FABS");
  public static final Opcode FADD = Opcode.generic("FADD");
  public static final Opcode FDIV = Opcode.generic("FDIV");
  public static final Opcode FMUL = Opcode.generic("FMUL");
  public static final Opcode FNEG = Opcode.generic("FNEG");
  public static final Opcode FPTRUNC_ROUND = Opcode.generic("FPTRUNC_ROUND");
  public static final Opcode FP_EXTEND = Opcode.generic("FP_EXTEND");
  public static final Opcode FP_ROUND = Opcode.generic("FP_ROUND");
  public static final Opcode FRAME_INDEX = Opcode.generic("FrameIndex");
  public static final Opcode FREEZE = Opcode.generic("FREEZE");
  public static final Opcode FSQRT = Opcode.generic("FSQRT");
  public static final Opcode FSUB = Opcode.generic("FSUB");
  public static final Opcode GLOBAL_ADDRESS = Opcode.generic("GlobalAddress");
  public static final Opcode GLOBAL_TLS_ADDRESS = Opcode.generic("GlobalTLSAddress");
  public static final Opcode INTRINSIC_VOID = Opcode.generic("INTRINSIC_VOID");
  public static final Opcode INTRINSIC_WO_CHAIN = Opcode.generic("INTRINSIC_WO_CHAIN");
  public static final Opcode INTRINSIC_W_CHAIN = Opcode.generic("INTRINSIC_W_CHAIN");
  public static final Opcode IS_FPCLASS = Opcode.generic("IS_FPCLASS");
  public static final Opcode JUMP_TABLE = Opcode.generic("JumpTable");
  public static final Opcode LIFETIME_END = Opcode.generic("LIFETIME_END");
  public static final Opcode LIFETIME_START = Opcode.generic("LIFETIME_START");
  public static final Opcode LOAD = Opcode.generic("LOAD");
  public static final Opcode MC_SYMBOL = Opcode.generic("MCSymbol");
  public static final Opcode MGATHER = Opcode.generic("MGATHER");
  public static final Opcode MLOAD = Opcode.generic("MLOAD");
  public static final Opcode MSCATTER = Opcode.generic("MSCATTER");
  public static final Opcode MSTORE = Opcode.generic("MSTORE");
  public static final Opcode MUL = Opcode.generic("MUL");
  public static final Opcode MULHS = Opcode.generic("MULHS");
  public static final Opcode MULHU = Opcode.generic("MULHU");
  public static final Opcode OR = Opcode.generic("OR");
  public static final Opcode POISON = Opcode.generic("POISON");
  public static final Opcode PREFETCH = Opcode.generic("PREFETCH");
  public static final Opcode PSEUDO_PROBE = Opcode.generic("PSEUDO_PROBE");
  public static final Opcode REGISTER = Opcode.generic("Register");
  public static final Opcode REGISTER_MASK = Opcode.generic("RegisterMask");
  public static final Opcode ROTL = Opcode.generic("ROTL");
  public static final Opcode ROTR = Opcode.generic("ROTR");
  public static final Opcode SADDSAT = Opcode.generic("SADDSAT");
  public static final Opcode SDIV = Opcode.generic("SDIV");
  public static final Opcode SDIVREM = Opcode.generic("SDIVREM");
  public static final Opcode SELECT = Opcode.generic("SELECT");
  public static final Opcode SELECT_CC = Opcode.generic("SELECT_CC");
  public static final Opcode SETCC = Opcode.generic("SETCC");
  public static final Opcode SHL = Opcode.generic("SHL");
  public static final Opcode SIGN_EXTEND = Opcode.generic("SIGN_EXTEND");
  public static final Opcode SIGN_EXTEND_INREG = Opcode.generic("SIGN_EXTEND_INREG");
  public static final Opcode SMAX = Opcode.generic("SMAX");
  public static final Opcode SMIN = Opcode.generic("SMIN");
  public static final Opcode SPLAT_VECTOR = Opcode.generic("SPLAT_VECTOR");
  public static final Opcode SRA = Opcode.generic("SRA");
  public static final Opcode SREM = Opcode.generic("SREM");
  public static final Opcode SRL = Opcode.generic("SRL");
  public static final Opcode SSUBSAT = Opcode.generic("SSUBSAT");
  public static final Opcode STEP_VECTOR = Opcode.generic("STEP_VECTOR");
  public static final Opcode STORE = Opcode.generic("STORE");
  public static final Opcode SUB = Opcode.generic("SUB");
  public static final Opcode TARGET_CONSTANT = Opcode.generic("TargetConstant");
  public static final Opcode TARGET_CONSTANT_FP = Opcode.generic("TargetConstantFP");
  public static final Opcode TOKEN_FACTOR = Opcode.generic("TokenFactor");
  public static final Opcode TRUNCATE = Opcode.generic("TRUNCATE");
  public static final Opcode UADDSAT = Opcode.generic("UADDSAT");
  public static final Opcode UBSANTRAP = Opcode.generic("UBSANTRAP");
  public static final Opcode UDIV = Opcode.generic("UDIV");
  public static final Opcode UDIVREM = Opcode.generic("UDIVREM");
  public static final Opcode UMAX = Opcode.generic("UMAX");
  public static final Opcode UMIN = Opcode.generic("UMIN");
  public static final Opcode UNDEF = Opcode.generic("UNDEF");
  public static final Opcode UREM = Opcode.generic("UREM");
  public static final Opcode USUBSAT = Opcode.generic("USUBSAT");
  public static final Opcode VAARG = Opcode.generic("VAARG");
  public static final Opcode VALUETYPE = Opcode.generic("VALUETYPE");
  public static final Opcode XOR = Opcode.generic("XOR");
  public static final Opcode ZERO_EXTEND = Opcode.generic("ZERO_EXTEND");

  /** Not LLVM's: it stands for an operand that C++ computes and that a run could not read. */
  public static final Opcode OPAQUE = Opcode.generic("Opaque");

  private Isd() {}
}
