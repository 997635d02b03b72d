// Value types.

class ValueType<int width, string spelling = NAME> {
  string Namespace = "MVT";
  string LLVMName = spelling;
  int Size = width;
  bit isNormalValueType = true;
  bit isOverloaded = false;
  bit isInteger = false;
  bit isFP = false;
  bit isVector = false;
  bit isScalable = false;
  int nElem = 1;
  ValueType ElementType = ?;
}

def OtherVT : ValueType<0, "Other">;

let isInteger = true in
foreach width = [1, 8, 16, 32, 64, 128] in
  def i#width : ValueType<width>;

let isFP = true in
foreach width = [16, 32, 64, 128] in
  def f#width : ValueType<width>;

// Vectors of up to 256 bits.
foreach lane = [i1, i8, i16, i32, i64, f16, f32, f64] in
  foreach count = [2, 4, 8, 16, 32] in
    if !le(!mul(count, lane.Size), 256) then
      def v#count#lane : ValueType<!mul(count, lane.Size)> {
        let isVector = true;
        let isInteger = lane.isInteger;
        let isFP = lane.isFP;
        let nElem = count;
        let ElementType = lane;
      }

def FlagVT : ValueType<0, "Glue">;
def isVoid : ValueType<0>;
def untyped : ValueType<8, "Untyped">;

let isNormalValueType = false in {
  let isOverloaded = true in
  foreach kind = ["p", "v", "f", "i"] in
    def kind#Any : ValueType<0>;
  def iPTR : ValueType<0>;
  let isOverloaded = true in
  def Any : ValueType<0>;
}
