// Classes that nearly every backend uses and that have no bearing on selection. They only keep
// their arguments.

class Arguments<dag all> { dag Given = all; }

class SchedMachineModel;
def NoSchedModel : SchedMachineModel;
class ProcessorItineraries;
def NoItineraries : ProcessorItineraries;
class SchedWrite : SchedReadWrite;
class SchedRead : SchedReadWrite;
class Sched<list<SchedReadWrite> effects> { list<SchedReadWrite> SchedRW = effects; }

class Processor<string cpu, ProcessorItineraries timing, list<SubtargetFeature> has> {
  string Name = cpu;
  list<SubtargetFeature> Features = has;
  ProcessorItineraries ProcItin = timing;
}

class ProcessorModel<string cpu, SchedMachineModel timing, list<SubtargetFeature> has>
    : Processor<cpu, NoItineraries, has> {
  SchedMachineModel SchedModel = timing;
}

class AsmWriter {
  string AsmWriterClassName = "InstPrinter";
  int PassSubtarget = 0;
}

class AsmParser {
  bit ShouldEmitMatchRegisterName = true;
  bit ShouldEmitMatchRegisterAltName = false;
  bit AllowDuplicateRegisterNames = false;
}

class AsmParserVariant {
  string Name = "";
  int Variant = 0;
}

class InstAlias<string spelling, dag meaning, int priority = 1>
    : Arguments<(ops spelling, meaning, priority)> {
  list<Predicate> Predicates = [];
}
class MnemonicAlias<string from, string to> : Arguments<(ops from, to)>;

class CCAction<dag all> : Arguments<all>;
class CCIf<string test, CCAction action> : CCAction<(ops test, action)>;
class CCIfType<list<ValueType> types, CCAction action> : CCAction<(ops types, action)>;
class CCIfByVal<CCAction action> : CCAction<(ops action)>;
class CCIfVarArg<CCAction action> : CCAction<(ops action)>;
class CCIfNotVarArg<CCAction action> : CCAction<(ops action)>;
class CCAssignToReg<list<Register> registers> : CCAction<(ops registers)>;
class CCAssignToStack<int size, int alignment> : CCAction<(ops size, alignment)>;
class CCPassByVal<int size, int alignment> : CCAction<(ops size, alignment)>;
class CCPromoteToType<ValueType type> : CCAction<(ops type)>;
class CallingConv<list<CCAction> steps> : Arguments<(ops steps)>;
class CCDelegateTo<CallingConv other> : CCAction<(ops other)>;
class CalleeSavedRegs<dag registers> : Arguments<registers>;
