package dev.tdlens.compiler.check.encoding;

import dev.tdlens.compiler.check.rule.FindingLog;
import dev.tdlens.compiler.check.rule.RecordPlaces;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Example;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.machine.encoding.Encoding;
import dev.tdlens.compiler.record.BitsValue;
import dev.tdlens.compiler.record.History;
import dev.tdlens.compiler.record.UnsetValue;
import dev.tdlens.grammar.text.Span;
import java.math.BigInteger;
import java.util.List;

/** {@code unset-encoding-bits}. */
public final class UnsetEncodingBits implements Rule {
  private static final RulePage PAGE =
      new RulePage(
          "unset-encoding-bits",
          Group.ENCODINGS,
          Severity.INFO,
          false,
          "Some bits of an instruction's `Inst` are never set.",
          """
          The emitter writes zeros for them, and the disassembler accepts any value there, so it
          takes words for this instruction that are not. Set the bits. Many instruction sets do
          ignore some bits, which is why the rule is off by default; write `let Inst{7} = ?` to say
          that a bit is left open on purpose.
          """,
          example(14),
          example(15));

  private static Example example(int high) {
    return EncodingQuestions.example(
        "def HALT : Word<(outs), (ins), \"halt\"> { let Inst{%d-0} = 7; }\n".formatted(high));
  }

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public void plan(RulePlan plan) {
    plan.each(EncodingQuestions.EMITTED, this::check);
  }

  private void check(Encoding encoding, RuleContext backend, FindingLog log) {
    BigInteger forgotten = forgottenIn(encoding);
    if (forgotten.signum() != 0) {
      String bits = EncodingQuestions.ranges(forgotten);
      String message =
          "Inst{%s} of %s is never set, so it is emitted as zero and any value there is decoded. Give it a value.";
      Span declaration = RecordPlaces.declarationOf(encoding.def(), "Inst");
      Diagnostic finding =
          PAGE.finding(message.formatted(bits, encoding.title()), encoding.def().span())
              .withRelated("Inst is declared here", declaration)
              .causedBy(List.of(declaration.anchor().path(), bits), "Inst{" + bits + "}");
      EncodingQuestions.report(encoding, finding, log);
    }
  }

  /** A mask of the bits, as the target numbers them, that no {@code let} and no C++ sets. */
  static BigInteger forgottenIn(Encoding encoding) {
    BigInteger unset = BigInteger.ZERO;
    if (encoding.unset().signum() == 0
        || !encoding.instruction().def().text("PostEncoderMethod").isEmpty()
        || !(encoding.def().find("Inst") instanceof BitsValue word)) {
      return unset;
    }
    int length = encoding.length() > 0 ? Math.min(encoding.length(), word.width()) : word.width();
    for (int bit = 0; bit < length; bit++) {
      unset = word.get(bit) == UnsetValue.UNSET ? unset.setBit(bit) : unset;
    }
    for (History.Write write : encoding.def().writesTo("Inst")) {
      for (int bit : write.bits()) {
        unset = bit < 0 ? unset : unset.clearBit(bit);
      }
    }
    return unset;
  }
}
