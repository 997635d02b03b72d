// Inheritance, lets, bits, late binding, and template arguments.
deftype Byte = bits<8>;
defvar width = 4;

class Base<int a, int b = !add(a, 1), string c = "c"> {
  int A = a;
  int B = b;
  string C = c # NAME;
  int Twice = !mul(A, 2);
}
def defaults : Base<1>;
def named : Base<1, c = "x">;
def late : Base<1> { let A = 21; }
let A = 5, B = 6 in
  def enclosed : Base<1> { let B = 7; }

class Extra { int A = 9; bit Flag = true; }
def laterParentWins : Base<1>, Extra;

class Encoding<bits<3> opcode> {
  bits<2> reg;
  Byte Inst;
  field bits<2> Open = reg;
  let Inst{7...5} = opcode;
  let Inst{0-1} = reg;
  let Inst{width, 2} = 0b10;
}
def open : Encoding<5>;
let Inst<3> = 1 in
  def filled : Encoding<0b011> { let reg = 1; }
def spliced { bits<2> low = 2; bits<5> All = { 1, low, 0b01 }; int Nibble = 0xABC{7-4}; }

class Forward;
class Holder { Forward Held = ?; }
def before : Forward;
class Forward { int Added = 1; }
def after : Forward;

class Node { Node Next = ?; }
def loop : Node { let Next = loop; }

class Factorial<int n> { int Value = !if(!le(n, 1), 1, !mul(n, Factorial<!sub(n, 1)>.Value)); }
def factorial { defvar n = 4; int Value = Factorial<n>.Value; }

class Even<int n> { assert !eq(!and(n, 1), 0), "odd"; }
def even : Even<2>;
