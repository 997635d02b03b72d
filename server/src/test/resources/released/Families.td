// Findings that version 0.1 counted otherwise than today. It wrote families.json; do not update them.
include "toy.td"

class Binary<string name> : ToyInst<(outs R32:$out), (ins R32:$x, R32:$y), name # " $out, $x, $y">;
def ONE : Binary<"one">;
def TWO : Binary<"two">;

// One line with two winners.
def : Pat<(mul R32:$x, R32:$y), (ONE $x, $y)>;
def : Pat<(sdiv R32:$x, R32:$y), (ONE $x, $y)>;
multiclass Late<SDNode op> {
  def : Pat<(op R32:$x, R32:$y), (TWO $x, $y)>;
}
defm : Late<mul>;
defm : Late<sdiv>;

// One winner, and victims with the same text.
def : Pat<(udiv R32:$x, R32:$y), (ONE $x, $y)>;
def : Pat<(udiv R32:$x, R32:$y), (TWO $x, $y)>;
def : Pat<(udiv R32:$x, R32:$y), (TWO $y, $x)>;

// One let, and two victims.
let Predicates = [HasFast] in {
  let Predicates = [HasMul] in {
    def THREE : Binary<"three">;
    def FOUR : Binary<"four">;
  }
}

// tdlens: allow(dropped-pattern)
def FIVE : Binary<"five">;
