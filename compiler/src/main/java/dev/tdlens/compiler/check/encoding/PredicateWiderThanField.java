package dev.tdlens.compiler.check.encoding;

import dev.tdlens.compiler.check.rule.FindingLog;
import dev.tdlens.compiler.check.rule.RecordPlaces;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Example;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.cpp.CppFacts;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.logic.IntegerSet;
import dev.tdlens.compiler.machine.Fragment;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.OperandType;
import dev.tdlens.compiler.machine.encoding.EncodedOperand;
import dev.tdlens.compiler.machine.encoding.Encoding;
import dev.tdlens.compiler.machine.type.HardwareMode;
import dev.tdlens.compiler.machine.type.ValueType;
import dev.tdlens.compiler.query.Question;
import dev.tdlens.compiler.record.DagValue;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.Value;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code predicate-wider-than-field}. */
public final class PredicateWiderThanField implements Rule {
  private static final RulePage PAGE =
      new RulePage(
          "predicate-wider-than-field",
          Group.ENCODINGS,
          Severity.WARNING,
          true,
          "An operand's predicate accepts constants that its field cannot tell apart.",
          """
          The emitter keeps only the bits of an operand that `Inst` has room for. If the operand's
          `ImmLeaf` accepts more, selection takes the instruction for a constant that it then
          encodes as another. The finding names two accepted constants that give the same word.
          Narrow the predicate or widen the field.

          The signed and the unsigned reading of the same bits count as one constant. Operands with
          an `EncoderMethod` or a transform are left alone. Unless the instruction's own pattern
          matches the operand, so are those with a `PrintMethod`, which may scale the value, and
          low bits that the field drops. It is a warning if that pattern is plain arithmetic, so
          that IR can supply the constant, and `info` otherwise.
          """,
          example("simm8"),
          example("uimm4"));

  /** Two constants that differ only in bits which are not encoded. */
  private record Twins(long dropped, long kept) {}

  private static final Set<String> ARITHMETIC =
      Set.of("ISD::ADD", "ISD::SUB", "ISD::MUL", "ISD::AND", "ISD::OR", "ISD::XOR");

  private record Field(
      Def operand, ValueType type, long mask, List<Def> predicates, boolean isMatched) {}

  private static final Question.Family<Field, Optional<Twins>> TWINS =
      RuleContext.family("constants alike in a field", PredicateWiderThanField::twinsIn);

  private static Example example(String operand) {
    return EncodingQuestions.example(
        """
        def ORI : Word<(outs GPR:$d), (ins %s:$k), "ori $d, $k"> {
          bits<2> d;
          bits<4> k;
          let Inst{15-6} = 9;
          let Inst{5-2} = k;
          let Inst{1-0} = d;
        }
        """
            .formatted(operand));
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
    for (EncodedOperand operand : EncodedOperand.allOf(encoding.instruction())) {
      Def leaf = operand.type().def();
      BigInteger placed = leaf.isA("PatFrags") ? operand.plainBitsIn(encoding).orElse(null) : null;
      ValueType type = placed == null ? null : widestType(operand.type());
      if (placed == null
          || type == null
          || placed.bitLength() >= Long.SIZE - 1
          || !(backend.symbol(leaf) instanceof Fragment fragment)
          || fragment.predicate() == null
          || fragment.transform() != null) {
        continue;
      }
      boolean matched =
          encoding.instruction().pattern().stream().anyMatch(tree -> mentions(tree, leaf));
      if (!matched && !leaf.text("PrintMethod").equals("printOperand")) {
        continue;
      }
      List<Def> predicates = encoding.instruction().def().defs("Predicates");
      backend
          .ask(TWINS.about(new Field(leaf, type, placed.longValue(), predicates, matched)))
          .map(twins -> finding(twins, operand, placed, encoding))
          .ifPresent(finding -> EncodingQuestions.report(encoding, finding, log));
    }
  }

  private static boolean mentions(Value tree, Def leaf) {
    return tree == leaf
        || (tree instanceof DagValue dag
            && Stream.of(dag.arguments()).anyMatch(child -> mentions(child, leaf)));
  }

  private static @Nullable ValueType widestType(OperandType operand) {
    ValueType single = operand.types().single();
    List<ValueType> types =
        single != null ? List.of(single) : operand.types().in(HardwareMode.DEFAULT);
    return types.stream()
        .filter(ValueType::isScalarInteger)
        .max(Comparator.comparingLong(ValueType::bits))
        .orElse(null);
  }

  private static Optional<Twins> twinsIn(RuleContext backend, Field field) {
    CppFacts cpp = backend.cpp();
    IntegerSet accepted =
        cpp.fragments()
            .accepted(field.operand, field.type)
            .when(cpp.conditions().of(field.predicates));
    long values = Long.highestOneBit(field.mask) * 2;
    List<Twins> candidates = new ArrayList<>();
    IntegerSet outside = accepted.minus(accepted.between(-values / 2, values - 1));
    for (IntegerSet side : List.of(outside.between(0, Long.MAX_VALUE), outside)) {
      side.example()
          .ifPresent(
              value -> {
                candidates.add(new Twins(value, value & (values - 1)));
                candidates.add(new Twins(value, value | -values));
              });
    }
    OptionalLong plain = field.isMatched ? accepted.example() : OptionalLong.empty();
    for (long bit = 1; bit < values && plain.isPresent(); bit *= 2) {
      if ((field.mask & bit) == 0) {
        candidates.add(new Twins(plain.getAsLong() | bit, plain.getAsLong() & ~bit));
      }
    }
    return candidates.stream()
        .filter(
            twins ->
                !accepted
                    .whereContains(twins.dropped)
                    .and(accepted.whereContains(twins.kept))
                    .surely()
                    .isFalse())
        .findFirst();
  }

  private static Diagnostic finding(
      Twins twins, EncodedOperand operand, BigInteger placed, Encoding encoding) {
    Def leaf = operand.type().def();
    String message =
        "'%s' accepts %d, but %s encodes only %s{%s}, so it gives the same word as %d. Narrow the predicate, or widen the field."
            .formatted(
                leaf.name(),
                twins.dropped,
                encoding.title(),
                operand.name(),
                EncodingQuestions.ranges(placed),
                twins.kept);
    Severity severity =
        isFreelyMatched(operand, encoding.instruction()) ? Severity.WARNING : Severity.INFO;
    return Diagnostic.of(PAGE.code(), severity, message, operand.whole().span())
        .withRelated("the predicate", leaf.span())
        .withRelated("the field", RecordPlaces.declarationOf(encoding.def(), operand.name()));
  }

  /** Whether the instruction's pattern is one operation of the IR, with the operand as written. */
  private static boolean isFreelyMatched(EncodedOperand operand, Instruction instruction) {
    for (DagValue tree : instruction.pattern()) {
      if (tree.size() == 2
          && tree.argument(1) instanceof DagValue operation
          && operation.operator() instanceof Def node
          && ARITHMETIC.contains(node.text("Opcode"))
          && List.of(operation.arguments()).contains(operand.type().def())) {
        return true;
      }
    }
    return false;
  }
}
