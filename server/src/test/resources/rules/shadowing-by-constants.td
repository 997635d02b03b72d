def negative : ImmLeaf<i32, [{ return Imm < 0; }]>;
def natural : ImmLeaf<i32, [{ return Imm >= 0; }]>;
def mystery : ImmLeaf<i32, [{ return isEncodable(Imm); }]>;

// A wider range comes before a narrower one, and the other way round.
def : Pat<(add GPR:$a, simm8:$k), (ADDI $a, simm8:$k)>;
def : Pat<(add GPR:$a, uimm4:$k), (INC $a, uimm4:$k)>; // warning: shadowed-pattern
def : Pat<(xor GPR:$a, uimm4:$k), (INC $a, uimm4:$k)>;
def : Pat<(xor GPR:$a, simm8:$k), (ADDI $a, simm8:$k)>;

// Any constant, or a range, comes before one constant.
let AddedComplexity = 5 in {
  def : Pat<(mul GPR:$a, imm), (ADD $a, $a)>;
  def : Pat<(sdiv GPR:$a, uimm4), (ADD $a, $a)>;
  def : Pat<(udiv GPR:$a, mystery), (ADD $a, $a)>;
  def : Pat<(and GPR:$a, simm8), (ADD $a, $a)>;
}
def : Pat<(mul GPR:$a, 3), (INC $a, 1)>; // warning: shadowed-pattern
def : Pat<(sdiv GPR:$a, 15), (INC $a, 1)>; // warning: shadowed-pattern
def : Pat<(sdiv GPR:$a, 16), (INC $a, 1)>;
def : Pat<(udiv GPR:$a, 3), (INC $a, 1)>;
def : Pat<(and GPR:$a, 15), (INC $a, 1)>; // warning: shadowed-pattern

// This mask also matches 0x7ffffffe and the like, where the other bits are known to be zero.
def : Pat<(and GPR:$a, -2), (INC $a, 1)>;

// Two ranges cover a third between them; one of them alone does not.
def : Pat<(smin GPR:$a, negative), (ADD $a, $a)>;
def : Pat<(smin GPR:$a, natural), (INC $a, 0)>;
def : Pat<(smin GPR:$a, simm8), (INC $a, 1)>; // warning: shadowed-pattern
def : Pat<(smax GPR:$a, negative), (ADD $a, $a)>;
def : Pat<(smax GPR:$a, simm8), (INC $a, 1)>;
