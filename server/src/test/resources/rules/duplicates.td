def minus : PatFrag<(ops node:$a, node:$b), (sub node:$a, node:$b)>;
def : Pat<(sub GPR:$a, GPR:$b), (ADD $a, $b)>;
def : Pat<(minus i32:$x, i32:$y), (ADD $x, $y)>; // warning: duplicate-pattern
def : Pat<(sub GPR:$b, GPR:$a), (ADD $a, $b)>; // warning: shadowed-pattern
def : Pat<(sub GPR:$a, GPR:$b), (ADD $a, $b)>, Requires<[HasMul]>; // warning: shadowed-pattern

def : Pat<(add (shl GPR:$a, (i32 1)), GPR:$b), (ADD $a, $b)>;
def : Pat<(add (shl GPR:$a, (i32 1)), GPR:$b), (ADD $a, $b)>; // warning: duplicate-pattern
