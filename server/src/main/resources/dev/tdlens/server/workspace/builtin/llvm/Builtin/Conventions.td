// Calling conventions.

class CCAction;

class CallingConv<list<CCAction> steps> {
  bit Custom = false;
  bit Entry = false;
  list<CCAction> Actions = steps;
}

// Conditions.
class GuardedAction<CCAction inner> : CCAction { CCAction SubAction = inner; }
class CCIf<string test, CCAction inner> : GuardedAction<inner> { string Predicate = test; }
class CCIfType<list<ValueType> types, CCAction inner> : GuardedAction<inner> {
  list<ValueType> VTs = types;
}
class CCIfByVal<CCAction inner> : CCIf<"ArgFlags.isByVal()", inner>;
class CCIfVarArg<CCAction inner> : CCIf<"State.isVarArg()", inner>;
class CCIfNotVarArg<CCAction inner> : CCIf<"!State.isVarArg()", inner>;

// Actions that place an argument.
class RegisterAction<list<Register> choice> : CCAction { list<Register> RegList = choice; }
class CCAssignToReg<list<Register> choice> : RegisterAction<choice>;
class CCAssignToRegWithShadow<list<Register> choice, list<Register> blocked>
    : RegisterAction<choice> {
  list<Register> ShadowRegList = blocked;
}
class CCAssignToRegTuple<list<string> names> : CCAction { list<string> RegList = names; }

class StackAction<int bytes, int alignment> : CCAction { list<int> Slot = [bytes, alignment]; }
class CCAssignToStack<int bytes, int alignment> : StackAction<bytes, alignment>;
class CCPassByVal<int bytes, int alignment> : StackAction<bytes, alignment>;

// Actions that change its type.
class TypeAction<ValueType type> : CCAction { ValueType DestTy = type; }
class CCPromoteToType<ValueType type> : TypeAction<type>;
class CCPromoteToUpperBitsInType<ValueType type> : TypeAction<type>;
class CCBitConvertToType<ValueType type> : TypeAction<type>;

// Actions that leave it to others.
class CCDelegateTo<CallingConv other> : CCAction { CallingConv CC = other; }
class CCCustom<string function> : CCAction { string FuncName = function; }

class CalleeSavedRegs<dag registers> {
  dag OtherPreserved;
  dag SaveList = registers;
}
