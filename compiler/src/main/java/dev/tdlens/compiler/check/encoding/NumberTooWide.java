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
import dev.tdlens.compiler.eval.term.BitOf;
import dev.tdlens.compiler.eval.term.Call;
import dev.tdlens.compiler.eval.term.Operator;
import dev.tdlens.compiler.machine.encoding.EncodedOperand;
import dev.tdlens.compiler.machine.encoding.Encoding;
import dev.tdlens.compiler.query.Question;
import dev.tdlens.compiler.record.BitsValue;
import dev.tdlens.compiler.record.DagValue;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.IntValue;
import dev.tdlens.compiler.record.Type;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.grammar.text.Span;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** {@code number-too-wide}. */
public final class NumberTooWide implements Rule {
  private static final RulePage PAGE =
      new RulePage(
          "number-too-wide",
          Group.ENCODINGS,
          Severity.WARNING,
          true,
          "A number does not fit the bits that are meant to hold it.",
          """
          In a `field bits<n> Inst`, TableGen does not reject 16 for a `bits<4>`. It leaves the
          conversion undone, the emitter writes zeros for all four bits, and the disassembler
          accepts anything there. Correct the number or widen the field.

          It is `info` if an operand's field is one bit short of the registers of its class, so that
          two of them get the same bits. A field that is shorter still is taken to be filled by
          the backend's C++ in a way of its own.
          """,
          example(16),
          example(15));

  /** A register class, and the bits of its numbers that an encoding keeps. */
  private record Field(Def registers, long mask) {}

  /** Two registers with different numbers that a field does not tell apart, or none. */
  private static final Question.Family<Field, List<Def>> ALIKE =
      RuleContext.family("registers alike in a field", NumberTooWide::alikeIn);

  private static Example example(int function) {
    return EncodingQuestions.example(
        """
        class Control<bits<4> function, string asm> : Word<(outs), (ins), asm> {
          let Inst{15-4} = 7;
          let Inst{3-0} = function;
        }
        def HALT : Control<%d, "halt">;
        """
            .formatted(function));
  }

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public void plan(RulePlan plan) {
    plan.each(EncodingQuestions.ENCODINGS, this::check);
    plan.each(EncodingQuestions.EMITTED, this::checkRegisterFields);
  }

  private void check(Encoding encoding, RuleContext backend, FindingLog log) {
    Set<Call> casts = new LinkedHashSet<>();
    collectCasts(encoding.def().find("Inst"), casts);
    for (Call cast : casts) {
      if (cast.operand(0) instanceof IntValue number && cast.type() instanceof Type.Bits room) {
        String message =
            "%d does not fit in %d bits, so these bits of %s get no value and are emitted as zeros. Correct the number, or widen the field."
                .formatted(number.value(), room.width(), encoding.title());
        EncodingQuestions.report(encoding, PAGE.finding(message, cast.site().span()), log);
      }
    }
  }

  /** A conversion that could not be made is still there in a finished def. */
  private static void collectCasts(@Nullable Value value, Set<Call> casts) {
    if (value instanceof BitsValue bits) {
      IntStream.range(0, bits.width()).forEach(i -> collectCasts(bits.get(i), casts));
    } else if (value instanceof DagValue dag) {
      IntStream.range(0, dag.size()).forEach(i -> collectCasts(dag.argument(i), casts));
    } else if (value instanceof BitOf bit) {
      collectCasts(bit.whole(), casts);
    } else if (value instanceof Call call && call.operator() == Operator.CAST) {
      casts.add(call);
      collectCasts(call.operand(0), casts);
    }
  }

  private void checkRegisterFields(Encoding encoding, RuleContext backend, FindingLog log) {
    for (EncodedOperand operand : EncodedOperand.allOf(encoding.instruction())) {
      Def registers = operand.type().registerClass();
      Optional<BigInteger> placed =
          registers == null ? Optional.empty() : operand.plainBitsIn(encoding);
      if (registers == null || placed.isEmpty()) {
        continue;
      }
      List<Def> pair = backend.ask(ALIKE.about(new Field(registers, placed.get().longValue())));
      if (!pair.isEmpty()) {
        String message =
            "%s encodes only %s{%s}, so %s and %s of '%s' get the same bits. Widen the field, use a smaller class, or correct a number."
                .formatted(
                    encoding.title(),
                    operand.name(),
                    EncodingQuestions.ranges(placed.get()),
                    pair.get(0).name(),
                    pair.get(1).name(),
                    registers.name());
        Span field = RecordPlaces.declarationOf(encoding.def(), operand.name());
        Diagnostic finding =
            Diagnostic.of(PAGE.code(), Severity.INFO, message, operand.whole().span())
                .withRelated("the field", field)
                .causedBy(field, operand.name() + " of " + registers.name());
        EncodingQuestions.report(encoding, finding, log);
      }
    }
  }

  private static List<Def> alikeIn(RuleContext backend, Field field) {
    long room = 1L << Long.bitCount(field.mask);
    Map<Long, Def> byNumber = new LinkedHashMap<>();
    for (Def register : DuplicateRegisterNumber.membersOf(field.registers, backend)) {
      byNumber.putIfAbsent(DuplicateRegisterNumber.numberOf(register), register);
    }
    Map<Long, Def> byBits = new HashMap<>();
    List<List<Def>> pairs = new ArrayList<>();
    byNumber.forEach(
        (number, register) -> {
          Def other = byBits.putIfAbsent(number & field.mask, register);
          if (other != null) {
            pairs.add(List.of(other, register));
          }
        });
    // Many pairs in a class that would fit mean that C++ numbers its registers anew.
    boolean isSlip = pairs.size() == 1 || (!pairs.isEmpty() && byNumber.size() > room);
    return isSlip && Collections.max(byNumber.keySet()) < 2 * room ? pairs.get(0) : List.of();
  }
}
