// A move with a pattern. Its source tests no opcode, so it matches every i32 node, and an add
// becomes a move of its own result.

include "../Machine.td"

def MOVE : Op<(outs Word:$to), (ins Word:$from), [(set Word:$to, Word:$from)]>;

def ADD : Op<(outs Word:$sum), (ins Word:$a, Word:$b),
             [(set Word:$sum, (add Word:$a, Word:$b))]>;

def Flint : FlintTarget;
