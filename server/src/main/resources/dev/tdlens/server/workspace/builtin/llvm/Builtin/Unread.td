// Classes that nearly every backend uses and that have no bearing on selection. They only keep
// their arguments.

class Arguments<dag all> { dag Given = all; }

class AsmWriter {
  string AsmWriterClassName = "InstPrinter";
  int PassSubtarget = 0;
}

class AsmParser {
  bit ShouldEmitMatchRegisterName = true;
  bit ShouldEmitMatchRegisterAltName = false;
  bit AllowDuplicateRegisterNames = false;
}

class AsmParserVariant {
  string Name = "";
  int Variant = 0;
}

class InstAlias<string spelling, dag meaning, int priority = 1>
    : Arguments<(ops spelling, meaning, priority)> {
  list<Predicate> Predicates = [];
}
class MnemonicAlias<string from, string to> : Arguments<(ops from, to)>;
