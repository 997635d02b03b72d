// With tdlens.json and baseline.json, files as version 0.1 reads and writes them. Do not update them.
include "toy.td"

def OP : ToyInst<(outs R32:$out), (ins R32:$x, R32:$n), "op $out, $x, $n">;

#ifdef ROTATES
def : Pat<(rotl R32:$x, R32:$n), (OP $x, $n)>;
#endif
def : Pat<(sub R32:$x, 1), (OP $x, $x)>;
def : Pat<(add R32:$x, R32:$n), (OP $x, $n)>;
def : Pat<(add R32:$x, R32:$n), (OP $x, $n)>;
