class PebbleReg<bits<16> number, string name> : Register<name> {
  let Namespace = "Pebble";
  let HWEncoding = number;
}

foreach n = 0...13 in
  def R#n : PebbleReg<n, "r"#n>;
def LR : PebbleReg<14, "lr">;
def SP : PebbleReg<15, "sp">;
def FLAGS : PebbleReg<0, "flags">;

def GPR : RegisterClass<"Pebble", [i32], 32, (add (sequence "R%u", 0, 13), LR, SP)>;

def FlagRegs : RegisterClass<"Pebble", [i32], 32, (add FLAGS)> {
  let isAllocatable = false;
  let CopyCost = -1;
}
