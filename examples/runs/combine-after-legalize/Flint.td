// The machine has fabs and a move between register files, but no 64-bit and. The combiner turns a
// bitcast of an fabs into an and with a mask all the same, so ABS is never selected for it.

include "../Machine.td"

def ABS : Op<(outs Double:$y), (ins Double:$x), [(set f64:$y, (fabs f64:$x))]>;

def BITS : Op<(outs Long:$y), (ins Double:$x), [(set i64:$y, (bitconvert f64:$x))]>;

def Flint : FlintTarget;
