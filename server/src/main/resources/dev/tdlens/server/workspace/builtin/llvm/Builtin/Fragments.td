// Comparisons, and the kinds of load and store.

def not : PatFrag<(ops node:$x), (xor node:$x, -1)>;
def ineg : PatFrag<(ops node:$x), (sub 0, node:$x)>;
def vnot : PatFrag<(ops node:$x), (xor node:$x, immAllOnesV)>;

// The fields name the predicates of GlobalISel's comparisons, where those have the condition.
class CondCode<string test> {
  defvar upper = !toupper(test);
  defvar signed = !filter(each, ["LT", "LE", "GT", "GE"], !eq(each, upper));
  defvar asIs = !filter(each, ["EQ", "NE", "ULT", "ULE", "UGT", "UGE"], !eq(each, upper));
  string ICmpPredicate = !cond(!not(!empty(signed)): "ICMP_S" # upper,
                               !not(!empty(asIs)): "ICMP_" # upper, true: "");
  string FCmpPredicate = !cond(!eq(test, "o"): "FCMP_ORD", !eq(test, "uo"): "FCMP_UNO",
                               !eq(!size(test), 3): "FCMP_" # upper, true: "");
}

foreach test = !listflatten(!foreach(order, ["", "o", "u"],
                   !foreach(relation, ["eq", "ne", "lt", "le", "gt", "ge"], order # relation)))
               # ["o", "uo"] in {
  defvar enumerator = "SET" # !toupper(test);
  def enumerator : CondCode<test>;
  def "set"#test : PatFrag<(ops node:$x, node:$y),
                           (setcc node:$x, node:$y, !cast<CondCode>(enumerator))>;
}

let IsLoad = true in
class LoadKind<SDPatternOperator wider> : PatFrag<(ops node:$address), (wider node:$address)>;

def unindexedload : LoadKind<ld> { let IsUnindexed = true; }
def load : LoadKind<unindexedload> { let IsNonExtLoad = true; }
def extload : LoadKind<unindexedload> { let IsAnyExtLoad = true; }
def sextload : LoadKind<unindexedload> { let IsSignExtLoad = true; }
def zextload : LoadKind<unindexedload> { let IsZeroExtLoad = true; }

let IsStore = true in
class StoreKind<SDPatternOperator wider>
    : PatFrag<(ops node:$value, node:$address), (wider node:$value, node:$address)>;

def unindexedstore : StoreKind<st> { let IsUnindexed = true; }
def store : StoreKind<unindexedstore> { let IsTruncStore = false; }
def truncstore : StoreKind<unindexedstore> { let IsTruncStore = true; }

foreach type = [i1, i8, i16, i32] in let MemoryVT = type in {
  def "extload"#type : LoadKind<extload>;
  def "sextload"#type : LoadKind<sextload>;
  def "zextload"#type : LoadKind<zextload>;
  def "truncstore"#type : StoreKind<truncstore> { let IsTruncStore = true; }
}
