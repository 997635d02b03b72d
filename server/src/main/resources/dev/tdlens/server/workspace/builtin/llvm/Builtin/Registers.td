// Registers, their parts, and register classes.

class SubRegIndex<int width, int position = 0> {
  string Namespace = "";
  int Offset = position;
  int Size = width;
  list<SubRegIndex> CoveringSubRegIndices = [];
  list<SubRegIndex> ComposedOf = [];
}

class RegAltNameIndex {
  string Namespace = "";
}
def NoRegAltName : RegAltNameIndex;

class Register<string spelling, list<string> otherSpellings = []> {
  string Namespace = "";
  string AsmName = spelling;
  list<string> AltNames = otherSpellings;
  list<RegAltNameIndex> RegAltNameIndices = [];
  bits<16> HWEncoding = 0;
  list<int> DwarfNumbers = [];

  list<SubRegIndex> SubRegIndices = [];
  list<Register> SubRegs = [];
  bit CoveredBySubRegs = false;
  list<Register> Aliases = [];

  bit isConstant = false;
  bit isArtificial = false;
  list<int> CostPerUse = [0];
  int PositionOrder = 0;
}

class RegisterWithSubRegs<string spelling, list<Register> parts> : Register<spelling> {
  let SubRegs = parts;
}

class DwarfRegNum<list<int> numbers> {
  list<int> DwarfNumbers = numbers;
}

class RegisterTuples<list<SubRegIndex> positions, list<dag> parts, list<string> spellings = []> {
  list<SubRegIndex> SubRegIndices = positions;
  list<dag> SubRegs = parts;
  list<string> RegAsmNames = spellings;
  int PositionOrder = 0;
}

class RegInfo<int width, int spillWidth, int spillAlignment> {
  int RegSize = width;
  int SpillSize = spillWidth;
  int SpillAlignment = spillAlignment;
}

class RegInfoByHwMode<list<HwMode> modes = [], list<RegInfo> choices = []> : HwModeSelect<modes> {
  list<RegInfo> Objects = choices;
}

class DAGOperand {
  string OperandNamespace = "MCOI";
  string DecoderMethod = "";
}

// Set operators that are not also nodes.
def sequence;
def interleave;
def decimate;

class RegisterClassLike : DAGOperand;

class RegisterClass<string space, list<ValueType> types, int alignment, dag members,
                    RegAltNameIndex spelling = NoRegAltName> : RegisterClassLike {
  string Namespace = space;
  dag MemberList = members;
  list<ValueType> RegTypes = types;
  RegAltNameIndex altNameIndex = spelling;

  int Size = 0;
  int Alignment = alignment;
  RegInfoByHwMode RegInfos;

  bit isAllocatable = true;
  int AllocationPriority = 0;
  int CopyCost = 1;
  list<dag> AltOrders = [];
  code AltOrderSelect = [{}];
}
