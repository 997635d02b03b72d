// Features, the predicates that test them, and hardware modes.

class SubtargetFeature<string attribute, string member, string setting, string help,
                       list<SubtargetFeature> implied = []> {
  string Name = attribute;
  string Desc = help;
  string FieldName = member;
  string Value = setting;
  list<SubtargetFeature> Implies = implied;
}

class Predicate<string test> {
  string CondString = test;
  bit RecomputePerFunction = false;
  bit AssemblerMatcherPredicate = false;
  dag AssemblerCondDag;
  string PredicateName = "";
}

def all_of;
def any_of;

class AssemblerPredicate<dag features, string label = ""> {
  bit AssemblerMatcherPredicate = true;
  dag AssemblerCondDag = features;
  string PredicateName = label;
}

class Requires<list<Predicate> needed> {
  list<Predicate> Predicates = needed;
}

class HwMode<list<Predicate> when> {
  list<Predicate> Predicates = when;
}
def DefaultMode : HwMode<[]>;

class HwModeSelect<list<HwMode> modes> {
  list<HwMode> Modes = modes;
}

class ValueTypeByHwMode<list<HwMode> modes, list<ValueType> choices>
    : HwModeSelect<modes>, ValueType<0, "INVALID_SIMPLE_VALUE_TYPE"> {
  list<ValueType> Objects = choices;
}
