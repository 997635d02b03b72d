package dev.tdlens.compiler.check.encoding;

import dev.tdlens.compiler.check.rule.FindingLog;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Example;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.machine.encoding.Encoding;
import dev.tdlens.compiler.machine.encoding.FieldBit;
import dev.tdlens.compiler.record.BitValue;
import dev.tdlens.compiler.record.BitsValue;
import dev.tdlens.compiler.record.History;
import dev.tdlens.compiler.record.UnsetValue;
import dev.tdlens.compiler.record.Value;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** {@code fields-overlap}. */
public final class FieldsOverlap implements Rule {
  private static final RulePage PAGE =
      new RulePage(
          "fields-overlap",
          Group.ENCODINGS,
          Severity.WARNING,
          true,
          "Two `let`s of `Inst` claim the same bits, and the first loses some of its own.",
          """
          A later `let` of some bits replaces an earlier one without a word. If a range is off by
          one, an operand or an opcode loses a bit, and the instruction is still assembled.

          Two ranges in one body clash if they cross, so that neither holds the other. A range
          within another, or one in a subclass, is the usual way to refine a format, and counts
          only if the word also has bits that nothing sets. It is a warning if an operand loses a
          bit, and `info` otherwise.
          """,
          example("4-1"),
          example("5-2"));

  /** A {@code let} of some bits, the body that holds it, and the field's value just after it. */
  private record Step(History.Write write, History body, BitsValue before, Value after) {
    Value bitAfter(int index) {
      return after instanceof BitsValue bits && index < bits.width() ? bits.get(index) : after;
    }
  }

  private static Example example(String range) {
    return EncodingQuestions.example(
        """
        def SET : Word<(outs GPR:$d), (ins uimm4:$k), "set $d, $k"> {
          bits<2> d;
          bits<4> k;
          let Inst{15-6} = 9;
          let Inst{%s} = k;
          let Inst{1-0} = d;
        }
        """
            .formatted(range));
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
    if (!(encoding.def().find("Inst") instanceof BitsValue word)) {
      return;
    }
    List<Step> steps = new ArrayList<>();
    collect(encoding.def().history(), word, steps);
    Collections.reverse(steps);
    Step[] owners = new Step[word.width()];
    for (Step step : steps) {
      if (step.write.bits().isEmpty()) {
        Arrays.fill(owners, null);
      }
      Step judged = null;
      for (int bit : step.write.bits()) {
        Step owner = bit >= 0 && bit < owners.length ? owners[bit] : null;
        if (owner != null && owner != judged) {
          judged = owner;
          judge(owner, step, encoding)
              .ifPresent(found -> EncodingQuestions.report(encoding, found, log));
        }
        if (bit >= 0 && bit < owners.length) {
          owners[bit] = step;
        }
      }
    }
  }

  /** Adds the writes to {@code Inst}, newest first. What one replaced is what the last one left. */
  private static void collect(@Nullable History body, BitsValue last, List<Step> steps) {
    for (History step = body; body != null && step != null; step = step.earlier()) {
      if (step instanceof History.Inherit parent) {
        collect(parent.ofClass(), last, steps);
      } else if (step instanceof History.Write write
          && write.field().equals("Inst")
          && write.replaced() instanceof BitsValue before) {
        Value after = steps.isEmpty() ? last : steps.get(steps.size() - 1).before;
        steps.add(new Step(write, body, before, after));
      }
    }
  }

  private static Optional<Diagnostic> judge(Step first, Step second, Encoding encoding) {
    boolean together = first.body == second.body;
    boolean crossing =
        !first.write.bits().containsAll(second.write.bits())
            && !second.write.bits().containsAll(first.write.bits());
    boolean suspect =
        (crossing && together)
            || ((crossing || together) && UnsetEncodingBits.forgottenIn(encoding).signum() != 0);
    if (!suspect) {
      return Optional.empty();
    }
    BigInteger shared = BigInteger.ZERO;
    BigInteger lost = BigInteger.ZERO;
    String victim = "";
    for (int bit : second.write.bits()) {
      if (!first.write.bits().contains(bit) || bit >= second.before.width()) {
        continue;
      }
      Value old = second.before.get(bit);
      Value now = second.bitAfter(bit);
      FieldBit held = FieldBit.of(old);
      if (held != null && isLost(held, encoding) && (together || isRival(now, held, encoding))) {
        victim = held.field();
        lost = lost.setBit(held.index());
      }
      // A constant is often written with zeros where the fields then go.
      boolean harmless = old.equals(now) || (old == BitValue.ZERO && now != BitValue.ONE);
      shared = harmless ? shared : shared.setBit(bit);
    }
    boolean refines = !crossing && first.write.bits().size() > second.write.bits().size();
    if (lost.signum() == 0 && (!together || refines || shared.signum() == 0)) {
      return Optional.empty();
    }
    String message =
        "Inst{%s} is set here and again by a later let%s. Correct one of the two ranges."
            .formatted(
                EncodingQuestions.ranges(shared),
                lost.signum() == 0
                    ? ", so this value loses those bits"
                    : ", so %s{%s} is never encoded"
                        .formatted(victim, EncodingQuestions.ranges(lost)));
    Severity severity = lost.signum() == 0 ? Severity.INFO : Severity.WARNING;
    return Optional.of(
        Diagnostic.of(PAGE.code(), severity, message, first.write.span())
            .withRelated("the later let", second.write.span()));
  }

  /** Whether a bit of an operand is nowhere in the word, although others of it are. */
  private static boolean isLost(FieldBit bit, Encoding encoding) {
    BigInteger placed = encoding.placedBitsOf(bit.field());
    return placed.signum() != 0
        && !placed.testBit(bit.index())
        && encoding.def().find(bit.field()) instanceof BitsValue field
        && bit.index() < field.width()
        && field.get(bit.index()) == UnsetValue.UNSET;
  }

  /** Whether a bit belongs to another operand than the one that it replaced. */
  private static boolean isRival(Value bit, FieldBit replaced, Encoding encoding) {
    FieldBit source = FieldBit.of(bit);
    return source != null
        && !source.field().equals(replaced.field())
        && encoding.placedBitsOf(source.field()).signum() != 0;
  }
}
