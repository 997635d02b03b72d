// Setting one lane is an INSERT_SUBREG, whose source is tied to its result. When the old vector is
// stored afterwards, the two-address pass moves the insert below that store, and must still copy.

include "../Machine.td"

def LOAD : Op<(outs Double:$v), (ins Word:$address), [(set v2f32:$v, (load Word:$address))]>;

def STORE : Op<(outs), (ins Double:$v, Word:$address), [(store v2f32:$v, Word:$address)]>;

def : Pat<(v2f32 (insertelt v2f32:$v, f32:$x, 1)), (INSERT_SUBREG $v, $x, lane1)>;

// The other lane is undefined here, so there is nothing to copy.
def : Pat<(v2f32 (scalar_to_vector f32:$x)), (INSERT_SUBREG (v2f32 (IMPLICIT_DEF)), $x, lane0)>;

def : Pat<(v2f32 (build_vector f32:$x, f32:$y)), (REG_SEQUENCE Double, $x, lane0, $y, lane1)>;

def Flint : FlintTarget;
