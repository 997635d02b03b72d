def CC_Pebble : CallingConv<[
  CCIfType<[i1, i8, i16], CCPromoteToType<i32>>,
  CCIfType<[i32], CCAssignToReg<[R0, R1, R2, R3]>>,
  CCAssignToStack<4, 4>
]>;

def RetCC_Pebble : CallingConv<[CCIfType<[i32], CCAssignToReg<[R0, R1]>>]>;

def CSR_Pebble : CalleeSavedRegs<(add (sequence "R%u", 8, 13), LR)>;
