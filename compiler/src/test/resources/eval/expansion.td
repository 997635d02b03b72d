// Multiclasses, loops and sets, and the numbers that anonymous records get on the way.
class Item<string s> { string Text = s; string Own = NAME; }
class Box<int n> { int N = n; }
class Mark { bit Marked = true; }

multiclass Pair<string s, int n = 1> {
  def _a : Item<s>;
  def pre # NAME : Item<s # n>;
  def : Item<"first keeps its number">;
  if !gt(n, 1) then
    def _big { Box Shared = Box<n>; }
  else
    def : Item<"small">;
}
multiclass Outer<list<int> sizes> : Pair<"inherited"> {
  foreach size = sizes in {
    defvar twice = !mul(size, 2);
    let Text = "overridden" in
      def _ # twice : Item<"">;
    defm _in # size : Pair<"nested", size>;
  }
}

defm one : Pair<"one">;
defm two : Outer<[1, 2]>, Mark;
defm : Pair<"unnamed", 2>;

defset list<Item> Items = {
  foreach i = {3, 0...1} in
    def item # i : Item<!cast<string>(Box<i>)>;
  def : Item<"anonymous member">;
}
def all { list<Item> Members = Items; }

if !exists<Item>("item3") then def found;
if !exists<Item>("item4") then def notFound; else def missing;
if false then def : Item<"uses up a number">;
def : Item<"last">;
