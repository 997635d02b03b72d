let Predicates = [HasDSP] in
def IMPLIED : RR<"implied">, Requires<[HasMul]>;

def BODY : RR<"body">, Requires<[HasFPU]> { let Predicates = [HasMul]; } // warning: predicates-overridden

let Predicates = [HasMul] in
def : Pat<(sub GPR:$a, GPR:$b), (ADD $a, $b)>, Requires<[HasFPU]>; // warning: predicates-overridden

// The inner let wins.
let Predicates = [HasFPU] in
let Predicates = [HasMul] in
def MUL : RR<"mul">; // info: predicates-overridden

multiclass Inner {
  let Predicates = [HasFPU] in // info: predicates-overridden
  def f : RR<"f">;
}
let Predicates = [HasMul] in
defm OUTER : Inner;

def : Pat<(mul GPR:$a, GPR:$b), (MUL $a, $b)>, Requires<[HasDSP]>;
def : Pat<(mulhs GPR:$a, GPR:$b), (ADD (MUL $a, $b), $b)>, Requires<[HasFPU]>; // info: pattern-missing-predicate
