// Pebble is a made-up 32-bit microcontroller. llvm-tblgen accepts this description without a word,
// yet PebbleInstrInfo.td holds three mistakes that break or slow the compiled backend.

include "llvm/Target/Target.td"

def FeatureMul : SubtargetFeature<"mul", "HasMul", "true", "Hardware multiplier">;

def HasMul : Predicate<"Subtarget->hasMul()">, AssemblerPredicate<(all_of FeatureMul)>;

def : ProcessorModel<"pebble1", NoSchedModel, []>;
def : ProcessorModel<"pebble2", NoSchedModel, [FeatureMul]>;

include "PebbleRegisterInfo.td"
include "PebbleCallingConv.td"
include "PebbleInstrFormats.td"
include "PebbleInstrInfo.td"

def PebbleInstrInfo : InstrInfo;

def Pebble : Target {
  let InstructionSet = PebbleInstrInfo;
}
