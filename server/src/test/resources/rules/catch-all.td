// It is reported once, its victims are not, and it counts although it comes last for f64.
def : Pat<(i32 GPR:$a), (INC $a, 0)>; // warning: catch-all-pattern
def : Pat<(sub GPR:$a, GPR:$b), (ADD $a, $b)>;
def : Pat<(fneg FPR:$a), (COPY $a)>;
def : Pat<(f64 f64:$a), (COPY (f64 (COPY $a)))>; // warning: catch-all-pattern

// C++ may test the opcode.
def special : PatLeaf<(i64 GPR64:$a), [{ return N->getOpcode() == ISD::FREEZE; }]>;
def : Pat<(i64 special:$a), (COPY $a)>;
