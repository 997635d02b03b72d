// The classes that nodes, fragments and patterns are made from.

class SDNodeProperty;
foreach property = ["Associative", "Commutative", "HasChain", "InGlue", "MayLoad", "MayStore",
                    "MemOperand", "OptInGlue", "OutGlue", "SideEffect", "Variadic"] in
  def SDNP#property : SDNodeProperty;

// A constraint counts a node's results first and its operands after them.
class SDTypeConstraint<int at> { int OperandNum = at; }

class SDTCisInt<int at> : SDTypeConstraint<at>;
class SDTCisFP<int at> : SDTypeConstraint<at>;
class SDTCisVec<int at> : SDTypeConstraint<at>;
class SDTCisPtrTy<int at> : SDTypeConstraint<at>;

class ConstraintToType<int at, ValueType type> : SDTypeConstraint<at> { ValueType VT = type; }
class SDTCisVT<int at, ValueType type> : ConstraintToType<at, type>;
class SDTCVecEltisVT<int at, ValueType type> : ConstraintToType<at, type>;

// The kinds of relation keep the second position under different field names.
class ConstraintBetween<int at, int other> : SDTypeConstraint<at> {
  int OtherOperandNum = other;
  int OtherOpNum = other;
  int BigOperandNum = other;
}
class SDTCisSameAs<int at, int other> : ConstraintBetween<at, other>;
class SDTCisSameSizeAs<int at, int other> : ConstraintBetween<at, other>;
class SDTCisSameNumEltsAs<int at, int other> : ConstraintBetween<at, other>;
class SDTCisOpSmallerThanOp<int at, int other> : ConstraintBetween<at, other>;
class SDTCisVTSmallerThanOp<int at, int other> : ConstraintBetween<at, other>;
class SDTCisEltOfVec<int at, int other> : ConstraintBetween<at, other>;
class SDTCisSubVecOfVec<int at, int other> : ConstraintBetween<at, other>;

class SDTypeProfile<int results, int operands, list<SDTypeConstraint> rules> {
  list<SDTypeConstraint> Constraints = rules;
  int NumOperands = operands;
  int NumResults = results;
}

class SDPatternOperator {
  list<SDNodeProperty> Properties = [];
}

class SDNode<string enumerator, SDTypeProfile shape, list<SDNodeProperty> traits = [],
             string cppClass = "SDNode"> : SDPatternOperator {
  let Properties = traits;
  string Opcode = enumerator;
  SDTypeProfile TypeProfile = shape;
  string SDClass = cppClass;
  bit IsStrictFP = false;
}

def set;
def node;
def srcvalue;
def null_frag : SDPatternOperator;
def immAllOnesV : SDPatternOperator;
def immAllZerosV : SDPatternOperator;

class SDNodeXForm<SDNode input, code body> {
  code XFormFunction = body;
  SDNode Opcode = input;
}

def SDTIntLeaf : SDTypeProfile<1, 0, [SDTCisInt<0>]>;
def SDTFPLeaf : SDTypeProfile<1, 0, [SDTCisFP<0>]>;
def imm : SDNode<"ISD::Constant", SDTIntLeaf, [], "ConstantSDNode">;
def timm : SDNode<"ISD::TargetConstant", SDTIntLeaf, [], "ConstantSDNode">;
def fpimm : SDNode<"ISD::ConstantFP", SDTFPLeaf, [], "ConstantFPSDNode">;
def NOOP_SDNodeXForm : SDNodeXForm<imm, [{}]>;

class PatFrags<dag parameters, list<dag> shapes, code test = [{}],
               SDNodeXForm transform = NOOP_SDNodeXForm> : SDPatternOperator {
  list<dag> Fragments = shapes;
  dag Operands = parameters;
  SDNodeXForm OperandTransform = transform;

  code PredicateCode = test;
  bit PredicateCodeUsesOperands = false;
  code GISelPredicateCode = [{}];
  code GISelLeafPredicateCode;
  code ImmediateCode = [{}];
  bit IsAPInt = false;
  bit IsAPFloat = false;

  bit HasOneUse;
  bit HasNoUse;

  // Tests on a memory access.
  bit IsLoad;
  bit IsNonExtLoad;
  bit IsAnyExtLoad;
  bit IsSignExtLoad;
  bit IsZeroExtLoad;
  bit IsStore;
  bit IsTruncStore;
  bit IsUnindexed;
  bit IsAtomic;
  bit IsAtomicOrderingMonotonic;
  bit IsAtomicOrderingAcquire;
  bit IsAtomicOrderingRelease;
  bit IsAtomicOrderingAcquireRelease;
  bit IsAtomicOrderingSequentiallyConsistent;
  bit IsAtomicOrderingAcquireOrStronger;
  bit IsAtomicOrderingReleaseOrStronger;
  ValueType MemoryVT;
  ValueType ScalarMemoryVT;
  int MinAlignment;
  list<int> AddressSpaces;
}

class PatFrag<dag parameters, dag shape, code test = [{}],
              SDNodeXForm transform = NOOP_SDNodeXForm>
    : PatFrags<parameters, [shape], test, transform>;

class OutPatFrag<dag parameters, dag shape> : PatFrag<parameters, shape>;

class PatLeaf<dag shape, code test = [{}], SDNodeXForm transform = NOOP_SDNodeXForm>
    : PatFrag<(ops), shape, test, transform>;

class ImmLeaf<ValueType type, code test, SDNodeXForm transform = NOOP_SDNodeXForm,
              SDNode constant = imm> : PatFrag<(ops), (type constant), [{}], transform> {
  let ImmediateCode = test;
}

class TImmLeaf<ValueType type, code test, SDNodeXForm transform = NOOP_SDNodeXForm>
    : ImmLeaf<type, test, transform, timm>;

let IsAPInt = true in
class IntImmLeaf<ValueType type, code test, SDNodeXForm transform = NOOP_SDNodeXForm>
    : ImmLeaf<type, test, transform>;

let IsAPFloat = true in
class FPImmLeaf<ValueType type, code test, SDNodeXForm transform = NOOP_SDNodeXForm>
    : ImmLeaf<type, test, transform, fpimm>;

class ComplexPattern<ValueType type, int results, string function, list<SDNode> opcodes = [],
                     list<SDNodeProperty> traits = [], int weight = -1> {
  string SelectFunc = function;
  bit WantsParent = false;
  bit WantsRoot = false;
  ValueType Ty = type;
  list<SDNode> RootNodes = opcodes;
  int NumOperands = results;
  int Complexity = weight;
  list<SDNodeProperty> Properties = traits;
}

class Pattern<dag source, list<dag> results> {
  int AddedComplexity = 0;
  list<Predicate> Predicates = [];
  bit GISelShouldIgnore = false;
  dag PatternToMatch = source;
  list<dag> ResultInstrs = results;
}

class Pat<dag source, dag result> : Pattern<source, [result]>;
