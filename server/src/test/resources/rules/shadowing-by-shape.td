def address : ComplexPattern<i32, 1, "selectAddress">;
def LD : Inst<(outs GPR:$d), (ins GPR:$p), "ld $d, ($p)", [(set GPR:$d, (load GPR:$p))]>;

// Checks that can fail hide nothing.
let AddedComplexity = 50 in {
  def : Pat<(sub GPR:$a, GPR:$a), (INC $a, 0)>;
  def : Pat<(sub GPR:$a, (load GPR:$p)), (ADD $a, (LD $p))>;
  def : Pat<(i32 (sextloadi8 address:$p)), (LD $p)>;
}
def : Pat<(sub GPR:$a, GPR:$b), (ADD $a, $b)>;
def : Pat<(i32 (sextloadi8 GPR:$p)), (LD $p)>;

// They do hide a pattern that makes the same check.
def : Pat<(sub GPR:$b, GPR:$b), (INC $b, 1)>; // warning: shadowed-pattern
def : Pat<(i32 (sextloadi8 address:$p)), (INC (LD $p), 0)>; // warning: shadowed-pattern

// Both operand orders are dead.
let AddedComplexity = 50 in
def : Pat<(or (shl GPR:$a, GPR:$n), GPR:$b), (ADD (ADD $a, $n), $b)>;
def : Pat<(or GPR:$b, (shl GPR:$a, (i32 2))), (ADD $b, $a)>; // warning: shadowed-pattern

// One alternative of the fragment stays alive.
def either : PatFrags<(ops node:$a, node:$b), [(sub node:$a, node:$b), (udiv node:$a, node:$b)]>;
def : Pat<(either GPR:$a, GPR:$b), (ADD (ADD $a, $b), $b)>;

// Another type is no rival.
def : Pat<(sub GPR64:$a, GPR64:$a), (COPY $a)>;

// However often a multiclass expands, its line is one finding.
multiclass Twice<SDNode op> {
  def : Pat<(i32 (op GPR:$a, GPR:$b)), (ADD $a, $b)>;
  def : Pat<(i32 (op GPR:$a, GPR:$b)), (ADD $b, $a)>; // warning: shadowed-pattern
}
defm : Twice<srem>;
defm : Twice<urem>;
