// Patterns whose rows differ between releases, or depend on a quirk of llvm-tblgen.

def ONE : Op<(outs Word:$y), (ins Word:$x)>;
def TWO : Op<(outs Word:$y), (ins Word:$a, Word:$b)>;
def WITH : Op<(outs Word:$y), (ins Word:$x, i32imm:$k)>;
def WIDE : Op<(outs Long:$y), (ins Long:$x)>;
def PUT : Op<(outs), (ins Word:$x, Word:$address)> { let mayStore = true; }

// Signed and unsigned numbers of several bytes.
def : Pat<(sub Word:$x, -200), (WITH $x, 0xffffffff)>;
def : Pat<(and Word:$x, 255), (ONE $x)>;
// One bit in the low half is taken for a single bit.
def : Pat<(and Long:$x, 0x100000001), (WIDE $x)>;
// A move sideways, with a record and a predicate after it.
def small : ImmLeaf<i32, [{ return isUInt<4>(Imm); }]>;
def : Pat<(sdiv (bswap Word:$x), small:$k), (WITH $x, imm:$k)>;
// The same code has one number.
def tiny : ImmLeaf<i32, [{ return isUInt<4>(Imm); }]>;
def : Pat<(udiv Word:$x, tiny:$k), (WITH $x, imm:$k)>;
// A sub-register index by name.
def : Pat<(f32 (extractelt v2f32:$v, 1)), (EXTRACT_SUBREG $v, lane1)>;
// A glue result inside a pattern is recorded but not counted.
def : Pat<(store (subc Word:$a, Word:$b), Word:$p), (PUT (TWO $a, $b), $p)>;
// Two types of one opcode make a switch, and an exact duplicate vanishes.
def : Pat<(ctpop Word:$x), (ONE $x)>;
def : Pat<(ctpop Long:$x), (WIDE $x)>;
def Twin : Pat<(ctpop Word:$y), (ONE $y)>;
