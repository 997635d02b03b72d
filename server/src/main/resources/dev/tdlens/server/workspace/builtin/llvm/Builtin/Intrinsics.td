// Enough for a backend to declare intrinsics of its own, with fixed types.

class LLVMType<ValueType type> {
  ValueType VT = type;
  bit isAny = false;
}

foreach type = [i1, i8, i16, i32, i64, i128, f32, f64] in
  def llvm_#!cond(!eq(type, f32): "float", !eq(type, f64): "double", true: !cast<string>(type))#_ty
      : LLVMType<type>;
def llvm_ptr_ty : LLVMType<iPTR>;

class IntrinsicProperty {
  bit IsDefault = false;
}

foreach property = ["NoMem", "ReadMem", "WriteMem", "ArgMemOnly", "InaccessibleMemOnly",
                    "HasSideEffects", "Speculatable", "WillReturn", "NoReturn"] in
  def Intr#property : IntrinsicProperty;
def Commutative : IntrinsicProperty;

// Position 0 is the result.
class AttrIndex<int position> { int Value = position; }
class ArgIndex<int argument> : AttrIndex<!add(argument, 1)>;
class ImmArg<AttrIndex index> : IntrinsicProperty { int ArgNo = index.Value; }

class Intrinsic<list<LLVMType> results, list<LLVMType> parameters = [],
                list<IntrinsicProperty> traits = [], string spelling = "",
                list<SDNodeProperty> nodeTraits = []> : SDPatternOperator {
  let Properties = nodeTraits;
  string TargetPrefix = "";
  string LLVMName = spelling;
  list<LLVMType> ParamTypes = parameters;
  list<LLVMType> RetTypes = results;
  list<IntrinsicProperty> IntrProperties = traits;
  bit DisableDefaultAttributes = true;
}

class DefaultAttrsIntrinsic<list<LLVMType> results, list<LLVMType> parameters = [],
                            list<IntrinsicProperty> traits = [], string spelling = "">
    : Intrinsic<results, parameters, traits, spelling>;
