// Printers, parsers, aliases, and encodings other than a plain `bits<n> Inst`.

class AsmWriter {
  string AsmWriterClassName = "InstPrinter";
  int Variant = 0;
  int PassSubtarget = 0;
}
def DefaultAsmWriter : AsmWriter;

class AsmParser {
  bit HasMnemonicFirst = true;
  bit ReportMultipleNearMisses = false;
  bit ShouldEmitMatchRegisterName = true;
  bit ShouldEmitMatchRegisterAltName = false;
  bit AllowDuplicateRegisterNames = false;
}
def DefaultAsmParser : AsmParser;

class AsmParserVariant {
  string Name = "";
  int Variant = 0;
  string RegisterPrefix = "";
  string CommentDelimiter = "";
  string BreakCharacters = "";
  string SeparatorCharacters = " \t,";
  string TokenizingCharacters = "[]*!";
}
def DefaultAsmParserVariant : AsmParserVariant;

class AliasInVariant<string variant> {
  string AsmVariantName = variant;
  list<Predicate> Predicates = [];
}

class InstAlias<string spelling, dag meaning, int priority = 1, string variant = "">
    : AliasInVariant<variant> {
  string AsmString = spelling;
  dag ResultInst = meaning;
  int EmitPriority = priority;
}

class MnemonicAlias<string written, string meant, string variant = ""> : AliasInVariant<variant> {
  string FromMnemonic = written;
  string ToMnemonic = meant;
}

class TokenAlias<string written, string meant> {
  string FromToken = written;
  string ToToken = meant;
}

// The operators of an encoding of variable length.
def ascend;
def descend;
def operand;
def slice;
def encoder;
def decoder;

class AdditionalEncoding<Instruction of> : InstructionEncoding {
  Instruction AliasOf = of;
}
