// Processors, with their itineraries and scheduling models.

class FuncUnit;
class Bypass;
def NoBypass : Bypass;

class InstrStage<int length, list<FuncUnit> choice, int untilNext = -1> {
  list<FuncUnit> Units = choice;
  int Cycles = length;
  int TimeInc = untilNext;
}

class InstrItinData<InstrItinClass subject, list<InstrStage> steps, list<int> ready = [],
                    list<Bypass> shortcuts = [], int pieces = 1> {
  InstrItinClass TheClass = subject;
  list<InstrStage> Stages = steps;
  list<int> OperandCycles = ready;
  list<Bypass> Bypasses = shortcuts;
  int NumMicroOps = pieces;
}

class ProcessorItineraries<list<FuncUnit> units, list<Bypass> shortcuts,
                           list<InstrItinData> entries> {
  list<InstrItinData> IID = entries;
  list<FuncUnit> FU = units;
  list<Bypass> BP = shortcuts;
}
def NoItineraries : ProcessorItineraries<[], [], []>;

class SchedMachineModel {
  bit CompleteModel = true;
  bit FullInstRWOverlapCheck = true;
  list<Predicate> UnsupportedFeatures = [];
  ProcessorItineraries Itineraries = NoItineraries;

  // Hints for the schedulers.
  bit PostRAScheduler = false;
  int HighLatency = -1;
  int IssueWidth = -1;
  int LoadLatency = -1;
  int MicroOpBufferSize = -1;
  int MispredictPenalty = -1;
}
let CompleteModel = false in
def NoSchedModel : SchedMachineModel;

class Processor<string cpu, ProcessorItineraries timing, list<SubtargetFeature> has> {
  string Name = cpu;
  list<SubtargetFeature> Features = has;
  ProcessorItineraries ProcItin = timing;
  SchedMachineModel SchedModel = NoSchedModel;
}

class ProcessorModel<string cpu, SchedMachineModel timing, list<SubtargetFeature> has>
    : Processor<cpu, NoItineraries, has> {
  let SchedModel = timing;
}

// What instructions say about themselves.

class SchedWrite : SchedReadWrite;
class SchedRead : SchedReadWrite;
def ReadDefault : SchedRead;
class Sched<list<SchedReadWrite> effects> { list<SchedReadWrite> SchedRW = effects; }

// What a model says about them, inside `let SchedModel = ... in`.

class InModel { SchedMachineModel SchedModel; }

class ProcResourceKind;
class ProcResourceUnits<int count> : InModel {
  int NumUnits = count;
  int BufferSize = -1;
  ProcResourceKind Super;
}
class ProcResource<int count> : ProcResourceKind, ProcResourceUnits<count>;
class ProcResGroup<list<ProcResource> members> : ProcResourceKind, InModel {
  list<ProcResource> Resources = members;
  int BufferSize = -1;
}

class ProcWriteResources<list<ProcResourceKind> held> : InModel {
  int Latency = 1;
  int NumMicroOps = 1;
  bit Unsupported = false;
  list<ProcResourceKind> ProcResources = held;
  list<int> AcquireAtCycles = [];
  list<int> ReleaseAtCycles = [];
}
class SchedWriteRes<list<ProcResourceKind> held> : SchedWrite, ProcWriteResources<held>;
class WriteRes<SchedWrite subject, list<ProcResourceKind> held> : ProcWriteResources<held> {
  SchedWrite WriteType = subject;
}

class ProcReadAdvance<int early, list<SchedWrite> from> : InModel {
  int Cycles = early;
  bit Unsupported = false;
  list<SchedWrite> ValidWrites = from;
}
class SchedReadAdvance<int early, list<SchedWrite> from = []>
    : SchedRead, ProcReadAdvance<early, from>;
class ReadAdvance<SchedRead subject, int early, list<SchedWrite> from = []>
    : ProcReadAdvance<early, from> {
  SchedRead ReadType = subject;
}

class WriteSequence<list<SchedWrite> steps, int times = 1> : SchedWrite, InModel {
  int Repeat = times;
  list<SchedWrite> Writes = steps;
}

class SchedPredicate<code test> : InModel { code Predicate = test; }
def NoSchedPred : SchedPredicate<"true">;
class SchedVar<SchedPredicate when, list<SchedReadWrite> effects> : InModel {
  list<SchedReadWrite> Selected = effects;
  SchedPredicate Predicate = when;
}
class SchedVariant<list<SchedVar> cases> : InModel {
  bit Variadic = false;
  list<SchedVar> Variants = cases;
}
class SchedWriteVariant<list<SchedVar> cases> : SchedWrite, SchedVariant<cases>;
class SchedReadVariant<list<SchedVar> cases> : SchedRead, SchedVariant<cases>;

class SchedAlias<SchedReadWrite subject, SchedReadWrite meaning> : InModel {
  SchedReadWrite AliasRW = meaning;
  SchedReadWrite MatchRW = subject;
}

def instrs;
def instregex;
class InstRW<list<SchedReadWrite> effects, dag subjects> : InModel {
  dag Instrs = subjects;
  list<SchedReadWrite> OperandReadWrites = effects;
}
class ItinRW<list<SchedReadWrite> effects, list<InstrItinClass> subjects> : InModel {
  list<SchedReadWrite> OperandReadWrites = effects;
  list<InstrItinClass> MatchedItinClasses = subjects;
}
