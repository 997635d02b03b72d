// Operands, instructions, and the generic instructions that patterns emit.

def ins;
def outs;
def ops;
def variable_ops;
def zero_reg;
def undef_tied_input;

class unknown_class;
def unknown : unknown_class;

class PointerLikeRegClass<int kind> {
  int RegClassKind = kind;
}
def ptr_rc : PointerLikeRegClass<0>;

class AsmOperandClass {
  string Name;
  list<AsmOperandClass> SuperClasses = [];
  string ParserMethod;
  string PredicateMethod;
  string RenderMethod;
  string DiagnosticType = "";
  string DiagnosticString = "";
}
let Name = "Imm" in
def ImmAsmOperand : AsmOperandClass;

class PrintedOperand<string kind, string printer> : DAGOperand {
  string OperandType = kind;
  string PrintMethod = printer;
  string EncoderMethod = "";
  AsmOperandClass ParserMatchClass = ImmAsmOperand;
}

class Operand<ValueType type> : PrintedOperand<"OPERAND_UNKNOWN", "printOperand"> {
  ValueType Type = type;
  dag MIOperandInfo = (ops);
  code MCOperandPredicate;
}

class RegisterOperand<RegisterClassLike registers, string printer = "printOperand">
    : PrintedOperand<"OPERAND_REGISTER", printer> {
  RegisterClassLike RegClass = registers;
}

let OperandType = "OPERAND_IMMEDIATE" in
foreach type = [i1, i8, i16, i32, i64, f32, f64] in
  def type#"imm" : Operand<type>;

class OperandWithDefaultOps<ValueType type, dag defaults> : Operand<type> {
  dag DefaultOps = defaults;
}

class PredicateOp;

class PredicateOperand<ValueType type, dag parts, dag always>
    : OperandWithDefaultOps<type, always>, PredicateOp {
  let MIOperandInfo = parts;
}

class OptionalDefOperand<ValueType type, dag parts, dag defaults>
    : OperandWithDefaultOps<type, defaults> {
  let MIOperandInfo = parts;
}

class InstrItinClass;
def NoItinerary : InstrItinClass;
class SchedReadWrite;

class InstructionEncoding {
  int Size;
  string DecoderMethod = "";
  string DecoderNamespace = "";
  list<Predicate> Predicates = [];
}

class EncodingByHwMode<list<HwMode> modes, list<InstructionEncoding> choices>
    : HwModeSelect<modes> {
  list<InstructionEncoding> Objects = choices;
}

class Instruction : InstructionEncoding {
  // Operands and spelling.
  string Namespace = "";
  string AsmString = "";
  dag InOperandList;
  dag OutOperandList;
  string AsmVariantName = "";
  string AsmMatchConverter = "";
  string TwoOperandAliasConstraint = "";
  string Constraints = "";
  list<Register> Defs = [];
  list<Register> Uses = [];

  // Selection. The three open bits are inferred from patterns.
  list<dag> Pattern;
  int AddedComplexity = 0;
  int CodeSize = 0;
  bit hasSideEffects;
  bit mayLoad;
  bit mayStore;
  bit mayRaiseFPException = false;
  bit usesCustomInserter = false;
  bit hasPostISelHook = false;
  bit hasCtrlDep = false;
  bit supportsDeactivationSymbol = false;
  bit variadicOpsAreDefs = false;

  // Control flow.
  bit isTerminator = false;
  bit isBarrier = false;
  bit isBranch = false;
  bit isIndirectBranch = false;
  bit isCall = false;
  bit isReturn = false;
  bit isTrap = false;
  bit hasDelaySlot = false;
  bit isPredicable = false;

  // Hints for later passes.
  bit isAdd = false;
  bit isAsCheapAsAMove = false;
  bit isBitcast = false;
  bit isCommutable = false;
  bit isCompare = false;
  bit isConvertibleToThreeAddress = false;
  bit isMoveImm = false;
  bit isMoveReg = false;
  bit isNotDuplicable = false;
  bit isReMaterializable = false;
  bit isSelect = false;
  bit canFoldAsLoad = false;

  // Encoding and scheduling.
  let Size = 0;
  EncodingByHwMode EncodingInfos;
  bit isPseudo = false;
  bit isCodeGenOnly = false;
  bit isAsmParserOnly = false;
  bits<64> TSFlags = 0;
  string PostEncoderMethod = "";
  InstrItinClass Itinerary = NoItinerary;
  list<SchedReadWrite> SchedRW;
  bit hasNoSchedulingInfo = false;
}

let Namespace = "TargetOpcode", isPseudo = true, isCodeGenOnly = true, hasNoSchedulingInfo = true,
    hasSideEffects = false, mayLoad = false, mayStore = false in
class StandardPseudoInstruction<dag inputs> : Instruction {
  let OutOperandList = (outs unknown:$result);
  let InOperandList = inputs;
}

def PHI : StandardPseudoInstruction<(ins variable_ops)>;
def IMPLICIT_DEF : StandardPseudoInstruction<(ins)>;
let hasNoSchedulingInfo = false in
def COPY : StandardPseudoInstruction<(ins unknown:$value)>;
def COPY_TO_REGCLASS : StandardPseudoInstruction<(ins unknown:$value, i32imm:$class)>;
def EXTRACT_SUBREG : StandardPseudoInstruction<(ins unknown:$whole, i32imm:$index)>;
let Constraints = "$whole = $result" in
def INSERT_SUBREG : StandardPseudoInstruction<(ins unknown:$whole, unknown:$part, i32imm:$index)>;
#ifdef TDLENS_SINCE_23
def SUBREG_TO_REG : StandardPseudoInstruction<(ins unknown:$part, i32imm:$index)>;
#else
def SUBREG_TO_REG : StandardPseudoInstruction<(ins unknown:$rest, unknown:$part, i32imm:$index)>;
#endif
def REG_SEQUENCE : StandardPseudoInstruction<(ins unknown:$class, variable_ops)>;

// Pointer operands of generic instructions play no part in selection.
multiclass RemapAllTargetPseudoPointerOperands<RegisterClassLike pointers> {
  def : RegisterOperand<pointers>;
}

// Mixed into a pseudo that becomes one real instruction when code is emitted.
class PseudoInstExpansion<dag real> {
  dag ResultInst = real;
  bit isPseudo = true;
}

// An instruction, and the shorter one that may replace it.
class CompressPat<dag wide, dag narrow, list<Predicate> needed = []> {
  list<Predicate> Predicates = needed;
  bit isCompressOnly = false;
  dag Input = wide;
  dag Output = narrow;
}

// A generated function from instructions to related ones.
class InstrMapping {
  string FilterClass;
  list<string> ColFields = [];
  list<string> KeyCol = [];
  list<string> RowFields = [];
  list<list<string>> ValueCols = [];
}
