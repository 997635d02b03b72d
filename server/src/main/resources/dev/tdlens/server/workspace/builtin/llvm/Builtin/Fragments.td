// Comparisons, and the kinds of load and store.

def not : PatFrag<(ops node:$x), (xor node:$x, -1)>;
def ineg : PatFrag<(ops node:$x), (sub 0, node:$x)>;
def vnot : PatFrag<(ops node:$x), (xor node:$x, immAllOnesV)>;

class CondCode;

foreach test = !listflatten(!foreach(order, ["", "o", "u"],
                   !foreach(relation, ["eq", "ne", "lt", "le", "gt", "ge"], order # relation)))
               # ["o", "uo"] in {
  defvar enumerator = "SET" # !toupper(test);
  def enumerator : CondCode;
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
