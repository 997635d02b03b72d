// One pattern covers five nodes and makes three instructions. Its root is morphed in place, which
// leaves the four nodes below it without users.

include "../Machine.td"

def LOAD_LANE : Op<(outs Double:$v), (ins Word:$address),
                   [(set v2f32:$v, (scalar_to_vector (f32 (load Word:$address))))]>;

def LOAD : Op<(outs Single:$x), (ins Word:$address), [(set f32:$x, (load Word:$address))]>;

def TO_LANE : Op<(outs Double:$v), (ins Single:$x), [(set v2f32:$v, (scalar_to_vector f32:$x))]>;

def ZIP : Op<(outs Double:$v), (ins Double:$a, Double:$b),
             [(set v2f32:$v, (vector_shuffle v2f32:$a, v2f32:$b))]>;

def : Pat<(v2f32 (vector_shuffle (scalar_to_vector (f32 (load Word:$first))),
                                 (scalar_to_vector (f32 (load Word:$second))))),
          (ZIP (LOAD_LANE Word:$first), (LOAD_LANE Word:$second))>;

def Flint : FlintTarget;
