def Is64 : Predicate<"Subtarget->is64Bit()">;
def Wide : HwMode<[Is64]>;
def Word : ValueTypeByHwMode<[DefaultMode, Wide], [i32, i64]>;
def Words : RegisterClass<"Demo", [Word], 32, (add GPR)> { let Size = 32; }
let hasSideEffects = false in
def OP : Inst<(outs Words:$d), (ins Words:$a), "op $d, $a">;

// Dead in both modes.
def : Pat<(Word (bswap Words:$a)), (OP $a)>;
def : Pat<(Word (bswap Words:$a)), (OP (OP $a))>; // warning: shadowed-pattern

// Dead only where a word is an i32.
def : Pat<(abs GPR:$a), (ADD $a, $a)>;
def : Pat<(Word (abs Words:$a)), (OP (OP $a))>;

// Dead in the one mode that its predicate allows.
def : Pat<(bitreverse GPR64:$a), (COPY $a)>;
def : Pat<(Word (bitreverse Words:$a)), (OP (OP $a))>, Requires<[Is64]>; // warning: shadowed-pattern
