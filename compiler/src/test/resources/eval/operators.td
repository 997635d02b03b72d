// Every bang operator, once on known operands and once through a template argument.
class Op;
def plus : Op;
def minus : Op;
class Tag<int n> { int N = n; }
def t1 : Tag<1>;
def t10 : Tag<10>;
def t2 : Tag<2>;

class Numbers<int n, bits<4> b> {
  list<int> Arithmetic = [!add(n, 1, 2), !sub(n, 9), !mul(n, n, 2), !div(-7, n), !logtwo(n)];
  list<int> Logic = [!and(n, 6, 7), !or(n, 8), !xor(n, b), !not(n), !not(0)];
  list<int> Shifts = [!shl(n, 62), !sra(-16, n), !srl(-16, n)];
  list<bit> Order = [!eq(n, 3), !ne(b, 5), !lt(n, b), !le(n, 3), !gt("b", "a"), !ge(n, 4)];
  int Choice = !cond(!lt(n, 0) : -1, !eq(n, 0) : 0, true : 1);
  int Guarded = !if(!eq(n, 3), 0, !div(1, !sub(n, 3)));
}
def numbers : Numbers<3, 0b0101>;

class Strings<string s> {
  string Joined = !strconcat(s, "-", s) # 7 # plus;
  code Code = [{ x }] # s;
  string Cases = !toupper(s) # !tolower("ÀB");
  string Parts = !substr(s, 1, 2) # "|" # !substr(s, 3);
  list<int> Places = [!find(s, "l"), !find(s, "l", 3), !find(s, "z"), !size(s), !size("é"), !empty(s)];
  string Replaced = !subst("l", "L", s);
  string Listed = !interleave([s, s], ", ") # !interleave([1, 2], "+");
  list<bit> Matches = [!match(s, "^h.l+o$"), !match(s, "[[:digit:]]")];
  string Shown = !repr([s]) # !repr(t1);
}
def strings : Strings<"hello">;

class Lists<list<int> l> {
  list<int> Joined = !listconcat(l, [9], l) # [0];
  list<list<int>> Copies = !listsplat(l, 2);
  list<int> Flat = !listflatten([l, []<int>, [5]]);
  list<int> Without = !listremove(l, [2]);
  list<int> Ends = [!head(l)] # !tail(l);
  list<list<int>> Ranges = [!range(3), !range(l), !range(2, 5), !range(9, 0, -4), !range(3, 1)];
  list<list<int>> Slices = [[l[1]], l[1,], l[2...0], l[0, 1-2], l[[2, 2]]];
  list<int> Mapped = !foreach(x, l, !mul(x, x));
  list<int> Odd = !filter(x, l, !and(x, 1));
  int Sum = !foldl(0, l, sum, x, !add(sum, x));
}
def lists : Lists<[1, 2, 3]>;

class Dags<dag d> {
  dag Joined = !con(d, (plus 3), (? 4:$z));
  dag Built = !dag(minus, [1, 2], ["p", ?]);
  dag NamesOnly = !dag(minus, ?, ["p"]);
  Op Operator = !getdagop<Op>(d);
  string OperatorName = !getdagopname(d);
  int ByName = !getdagarg<int>(d, "x");
  string WrongType = !getdagarg<string>(d, 0);
  string Name = !getdagname(d, 0);
  list<dag> Changed = [!setdagop(d, minus), !setdagopname(d, "m"), !setdagarg(d, 0, t1),
                       !setdagname(d, "x", "w")];
  dag Swapped = !foreach(n, (plus t1, (plus t2:$k)), !subst(plus, minus, n));
  int Size = !size(d);
}
def dags : Dags<(plus:$o 1:$x, 2)>;

class Lookups<string name, Tag tag> {
  Tag Cast = !cast<Tag>(name);
  string Back = !cast<string>(tag);
  list<int> Tests = [!isa<Tag>(tag), !isa<Op>(tag), !exists<Tag>(name), !exists<Op>(name),
                     !exists<Tag>("later"), !initialized(name), !initialized(?)];
  list<Tag> All = !instances<Tag>();
  list<Tag> Some = !instances<Tag>("^t1");
}
def lookups : Lookups<"t2", t10>;
def later : Tag<0>;
