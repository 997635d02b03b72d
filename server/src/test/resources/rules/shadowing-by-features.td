// A weaker set of features comes first.
def : Pat<(sub GPR:$a, GPR:$b), (ADD $a, $b)>, Requires<[HasMul]>;
def : Pat<(sub GPR:$a, GPR:$b), (ADD $b, $a)>, Requires<[HasMul, HasFPU]>; // warning: shadowed-pattern

// The DSP implies the multiplier, and not the other way round.
def : Pat<(sdiv GPR:$a, GPR:$b), (ADD $a, $b)>, Requires<[HasMul]>;
def : Pat<(sdiv GPR:$a, GPR:$b), (ADD $b, $a)>, Requires<[HasDSP]>; // warning: shadowed-pattern
def : Pat<(udiv GPR:$a, GPR:$b), (ADD $a, $b)>, Requires<[HasDSP]>;
def : Pat<(udiv GPR:$a, GPR:$b), (ADD $b, $a)>, Requires<[HasMul]>;

// Two patterns cover a third between them.
def NoFPU : Predicate<"!Subtarget->hasFPU()">;
def : Pat<(srem GPR:$a, GPR:$b), (ADD $a, $b)>, Requires<[HasFPU]>;
def : Pat<(srem GPR:$a, GPR:$b), (ADD $b, $a)>, Requires<[NoFPU]>;
def : Pat<(srem GPR:$a, GPR:$b), (ADD (ADD $a, $a), $b)>; // warning: shadowed-pattern

// Unreadable code hides only what asks for the same.
def Lucky : Predicate<"rollDice(MF)">;
def : Pat<(urem GPR:$a, GPR:$b), (ADD $a, $b)>, Requires<[Lucky]>;
def : Pat<(urem GPR:$a, GPR:$b), (ADD $b, $a)>, Requires<[Lucky, HasMul]>; // warning: shadowed-pattern
def : Pat<(urem GPR:$a, GPR:$b), (ADD (ADD $a, $a), $b)>;

def : Pat<(mulhs GPR:$a, GPR:$b), (ADD $a, $b)>, Requires<[HasFPU, NoFPU]>; // warning: dropped-pattern

// A loop may make combinations that cannot occur.
foreach other = [HasMul, NoFPU] in
  def : Pat<(mulhu GPR:$a, GPR:$b), (ADD $a, $b)>, Requires<[HasFPU, other]>;
