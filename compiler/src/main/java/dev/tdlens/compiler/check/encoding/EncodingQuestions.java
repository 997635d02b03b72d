package dev.tdlens.compiler.check.encoding;

import dev.tdlens.compiler.check.rule.FindingLog;
import dev.tdlens.compiler.check.rule.RecordPlaces;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage.Example;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.encoding.Encoding;
import dev.tdlens.compiler.machine.encoding.EncodingStyle;
import dev.tdlens.compiler.query.Question;
import dev.tdlens.compiler.record.Def;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/** What the rules of this package share. No edit of a pattern changes any of these answers. */
final class EncodingQuestions {
  static final Question<EncodingStyle> STYLE =
      RuleContext.question(
          "style of encodings",
          backend ->
              EncodingStyle.of(backend.defsOf("Target").get(0), backend.defsOf("Instruction")));

  /** The readable encodings of all real instructions, and then the additional ones. */
  static final Question<List<Encoding>> ENCODINGS =
      RuleContext.question("encodings", EncodingQuestions::readAll);

  /**
   * The encodings that give machine code. A macro of the assembler, and an instruction without a
   * single operand in its bits that only code generation uses, often have a dummy one.
   */
  static final Question<List<Encoding>> EMITTED =
      RuleContext.question(
          "emitted encodings",
          backend ->
              backend.ask(ENCODINGS).stream()
                  .filter(each -> !each.isBlank() && !each.isAdditional())
                  .filter(each -> !each.slices().isEmpty() || each.isDecoded())
                  .toList());

  /** The encodings that the generated disassembler knows. */
  static final Question<List<Encoding>> DECODED =
      RuleContext.question(
          "decoded encodings",
          backend -> backend.ask(ENCODINGS).stream().filter(Encoding::isDecoded).toList());

  /** The class that the examples of this package's pages use: a word of 16 bits. */
  private static final String FORMAT =
      """
      class Word<dag o, dag i, string asm> : Inst<o, i, asm> {
        let Size = 2;
        field bits<16> Inst;
      }
      """;

  private EncodingQuestions() {}

  static Example example(String text) {
    return Example.of(FORMAT + text);
  }

  /** A finding about an encoding, at any place in its source. */
  static void report(Encoding encoding, Diagnostic finding, FindingLog log) {
    Def instruction = encoding.instruction().def();
    Diagnostic placed = RecordPlaces.within(encoding.def(), finding);
    log.add(
        instruction == encoding.def()
            ? placed
            : placed.withRelated("the instruction", instruction.span()),
        encoding.def());
  }

  /** Bits of a mask as TableGen writes them: {@code 31, 7-4}. */
  static String ranges(BigInteger mask) {
    StringJoiner text = new StringJoiner(", ");
    for (int high = mask.bitLength() - 1; high >= 0; high--) {
      if (mask.testBit(high)) {
        int low = high;
        while (low > 0 && mask.testBit(low - 1)) {
          low--;
        }
        text.add(low == high ? "" + high : high + "-" + low);
        high = low;
      }
    }
    return text.toString();
  }

  private static List<Encoding> readAll(RuleContext backend) {
    EncodingStyle style = backend.ask(STYLE);
    List<Encoding> all = new ArrayList<>();
    for (Def def : backend.defsOf("Instruction")) {
      if (EncodingStyle.isReal(def) && backend.symbol(def) instanceof Instruction instruction) {
        all.addAll(style.encodingsOf(instruction));
      }
    }
    for (Def def : backend.defsOf("AdditionalEncoding")) {
      if (def.find("AliasOf") instanceof Def of
          && backend.symbol(of) instanceof Instruction instruction) {
        Optional.ofNullable(style.read(new EncodingStyle.Source(def, null), instruction))
            .ifPresent(all::add);
      }
    }
    return all;
  }
}
