// An add that stores its sum and sets the carry. The addc inside the pattern has a glue result, so
// the matcher records it in a slot that llvm-tblgen does not count, and every operand moves by one.

include "../Machine.td"

// Every instruction runs under a condition, which is "always" unless something sets it.
def Always : PredicateOperand<i32, (ops i32imm, Word), (ops (i32 0), (i32 zero_reg))>;

def ADDC : Op<(outs Word:$sum), (ins Word:$a, Word:$b, Always:$when),
              [(set Word:$sum, (addc Word:$a, Word:$b))]>;

def ADDE : Op<(outs Word:$sum), (ins Word:$a, Word:$b, Always:$when),
              [(set Word:$sum, (adde Word:$a, Word:$b))]>;

def ADDC_STORE : Op<(outs), (ins Word:$address, Word:$a, Word:$b, Always:$when),
                    [(store (addc Word:$a, Word:$b), Word:$address)]>;

def Flint : FlintTarget;
