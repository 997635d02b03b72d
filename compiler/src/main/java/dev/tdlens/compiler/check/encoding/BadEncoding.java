package dev.tdlens.compiler.check.encoding;

import dev.tdlens.compiler.check.rule.FindingLog;
import dev.tdlens.compiler.check.rule.RecordPlaces;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Example;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.diagnostic.BackEnd;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.encoding.Encoding;
import dev.tdlens.compiler.machine.encoding.EncodingDag;
import dev.tdlens.compiler.machine.encoding.EncodingStyle;
import dev.tdlens.compiler.machine.fault.Rejection;
import dev.tdlens.compiler.record.BitsValue;
import dev.tdlens.compiler.record.DagValue;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.FailedValue;
import dev.tdlens.compiler.record.UnsetValue;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.compiler.release.McTrait;
import dev.tdlens.grammar.text.Span;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** {@code bad-encoding}. */
public final class BadEncoding implements Rule {
  private static final RulePage PAGE =
      new RulePage(
          "bad-encoding",
          Group.BUILD_ERRORS,
          Severity.ERROR,
          true,
          "An instruction's `Inst` is missing, malformed, or at odds with its `Size`.",
          """
          `-gen-emitter` needs an `Inst` in each instruction that is not marked `isPseudo`, and it
          needs them all to be `bits` or all to be dags. A dag of variable length is made of bits,
          `(operand ...)` and `(slice ...)`, and names operands that the instruction has.

          From LLVM 22 on, `-gen-disassembler` also needs `Inst` to have at least `Size` bytes and
          nothing but zeros beyond them. A `SoftFail` must be as wide as `Inst`, and may only mark
          bits that are fixed.
          """,
          example(4),
          example(2));

  private static final List<BackEnd> EMITTER = List.of(BackEnd.EMITTER);
  private static final List<BackEnd> DISASSEMBLER = List.of(BackEnd.DISASSEMBLER);

  private static Example example(int size) {
    return EncodingQuestions.example(
        """
        def HALT : Word<(outs), (ins), "halt"> {
          let Size = %d;
          let Inst = 0x7000;
        }
        """
            .formatted(size));
  }

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public List<BackEnd> backEnds() {
    return List.of(BackEnd.EMITTER, BackEnd.DISASSEMBLER);
  }

  @Override
  public void plan(RulePlan plan) {
    plan.eachInstruction(this::checkForm);
    plan.each(EncodingQuestions.DECODED, this::checkLength);
  }

  private void checkForm(
      Instruction instruction, RuleContext backend, Consumer<Diagnostic> report) {
    if (!EncodingStyle.isReal(instruction.def())) {
      return;
    }
    EncodingStyle style = backend.ask(EncodingQuestions.STYLE);
    boolean isEmitted = style.isUsual() || backend.build().runs(BackEnd.EMITTER);
    Consumer<Diagnostic> wanted =
        finding -> {
          if (backend.build().mayRunAny(finding.stops())) {
            report.accept(RecordPlaces.within(instruction.def(), finding));
          }
        };
    boolean decodable = !instruction.is("isCodeGenOnly") && !instruction.is("isAsmParserOnly");
    for (EncodingStyle.Source source : EncodingStyle.sourcesOf(instruction.def())) {
      Def def = source.def();
      Value written = def.find("Inst");
      if (written instanceof DagValue dag) {
        checkDag(new EncodingDag(instruction, dag), def, decodable, wanted);
      } else if (isEmitted
          && written != FailedValue.FAILED
          && (style.isVariable() || !(written instanceof BitsValue))) {
        String message =
            "'%s' has no %s, so it cannot be encoded. Give it one, or set isPseudo if it is never emitted."
                .formatted(
                    instruction.name(),
                    style.isVariable() ? "'dag Inst' as the others have" : "'bits<n> Inst'");
        wanted.accept(PAGE.finding(message, def.span()).stopping(EMITTER));
      } else if (written instanceof BitsValue
          && decodable
          && def.find("Size") == UnsetValue.UNSET) {
        String message = "This encoding of '%s' has no Size. Set it to the number of bytes.";
        wanted.accept(
            PAGE.finding(message.formatted(instruction.name()), def.span()).stopping(DISASSEMBLER));
      }
    }
  }

  private void checkDag(EncodingDag dag, Def def, boolean decodable, Consumer<Diagnostic> report) {
    Span field = Rejection.placeOf(def, "Inst");
    for (EncodingDag.Flaw flaw : dag.malformed()) {
      report.accept(
          PAGE.finding(flaw.message(), flaw.place())
              .withRelated("the encoding", field)
              .stopping(decodable ? backEnds() : EMITTER));
    }
    boolean operandsAreRead = decodable && def.text("DecoderMethod").isEmpty();
    for (EncodingDag.Flaw flaw : dag.strangers()) {
      report.accept(
          PAGE.finding(flaw.message(), flaw.place())
              .stopping(operandsAreRead ? backEnds() : EMITTER));
    }
  }

  private void checkLength(Encoding encoding, RuleContext backend, FindingLog log) {
    if (encoding.isVariable()
        || !backend.release().has(McTrait.STRICT_DECODERS)
        || !backend.build().mayRunAny(DISASSEMBLER)) {
      return;
    }
    BiConsumer<String, String> report =
        (field, message) -> {
          Diagnostic finding =
              PAGE.finding(message, RecordPlaces.ownPlaceOf(encoding.def(), field));
          Span set = Rejection.placeOf(encoding.def(), field);
          finding =
              set.equals(finding.span())
                  ? finding
                  : finding.withRelated(field + " is set here", set);
          EncodingQuestions.report(encoding, finding.stopping(DISASSEMBLER), log);
        };
    int length = encoding.length();
    String size = "The Size of %s is %d bits".formatted(encoding.title(), length);
    if (encoding.width() < length) {
      report.accept(
          "Size",
          "%s, but its Inst has only %d. Make them agree.".formatted(size, encoding.width()));
    } else if (encoding.usedWidth() > length) {
      String message =
          "%s, but it uses bit %d of Inst, which would never be emitted. Make them agree.";
      report.accept("Size", message.formatted(size, encoding.usedWidth() - 1));
    } else if (encoding.def().find("SoftFail") != null) {
      softFailFlaw(encoding).ifPresent(message -> report.accept("SoftFail", message));
    }
  }

  private static Optional<String> softFailFlaw(Encoding encoding) {
    if (!(encoding.def().get("SoftFail") instanceof BitsValue bits)
        || bits.width() != encoding.width()) {
      String message =
          "The SoftFail of %s must be bits<%d> like its Inst. Change it, or remove it.";
      return Optional.of(message.formatted(encoding.title(), encoding.width()));
    }
    BigInteger allowed = encoding.fixed().resized(encoding.length()).known();
    BigInteger stray = encoding.softFail().andNot(allowed);
    String message =
        "SoftFail{%s} of %s marks bits that the word does not fix. Give them a value in Inst, or clear the mark.";
    return stray.signum() == 0
        ? Optional.empty()
        : Optional.of(message.formatted(EncodingQuestions.ranges(stray), encoding.title()));
  }
}
