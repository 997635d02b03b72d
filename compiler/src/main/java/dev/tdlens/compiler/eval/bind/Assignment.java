package dev.tdlens.compiler.eval.bind;

import dev.tdlens.compiler.eval.expand.Draft;
import dev.tdlens.compiler.eval.expand.Environment;
import dev.tdlens.compiler.eval.problem.Codes;
import dev.tdlens.compiler.eval.problem.Failure;
import dev.tdlens.compiler.eval.term.BitOf;
import dev.tdlens.compiler.eval.term.Call;
import dev.tdlens.compiler.eval.term.Context;
import dev.tdlens.compiler.eval.term.Conversions;
import dev.tdlens.compiler.eval.term.Operator;
import dev.tdlens.compiler.eval.term.Variable;
import dev.tdlens.compiler.record.BitsValue;
import dev.tdlens.compiler.record.FailedValue;
import dev.tdlens.compiler.record.History;
import dev.tdlens.compiler.record.Type;
import dev.tdlens.compiler.record.UnsetValue;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.grammar.syntax.BodyItem;
import dev.tdlens.grammar.syntax.Identifier;
import dev.tdlens.grammar.text.Span;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** A bound {@code let} or initializer, ready to be applied to records. */
final class Assignment {
  static final int[] WHOLE_FIELD = {};

  private final Identifier field;
  private final BodyItem.Mode mode;
  private final List<Integer> bits;
  private final Value value;
  private final History.Writer writer;
  private final Span span;

  /** The bits are as written: the first receives the value's highest. */
  Assignment(
      Identifier field,
      BodyItem.Mode mode,
      int[] bits,
      Value value,
      History.Writer writer,
      Span span) {
    this.field = field;
    this.mode = mode;
    this.bits = bits.length == 0 ? List.of() : Arrays.stream(bits).boxed().toList();
    this.value = value;
    this.writer = writer;
    this.span = span;
  }

  /** A field's slot, or a failure that suggests another field. */
  static int slotOf(Identifier field, Draft record, Environment environment) {
    int slot = record.slotOf(field.text());
    if (slot < 0) {
      throw Failure.of(
          Suffixes.unknownField(field, "the record", List.of(record.layout(environment)))
              .withRelated("this record", record.locations().get(0)));
    }
    return slot;
  }

  /** Reports its own errors, which cost at most the field. */
  void applyTo(Draft record, Environment environment) {
    int slot = -1;
    try {
      slot = slotOf(field, record, environment);
      record.set(slot, stored(record, slot, environment), writer, span, bits);
    } catch (Failure failure) {
      environment.report(failure);
      if (slot >= 0) {
        record.set(slot, FailedValue.FAILED, writer, span, bits);
      }
    }
  }

  private Value stored(Draft record, int slot, Environment environment) {
    Type type = record.field(slot).type();
    Value current = record.value(slot);
    if (!bits.isEmpty()) {
      return withBits(current, environment);
    }
    if (value instanceof Variable variable && variable.name().equals(field.text())) {
      throw error(Codes.BAD_OPERATION, "Field '" + field.text() + "' cannot be set to itself.");
    }
    Value stored = Conversions.store(value, type, span, environment);
    if (stored == null) {
      throw Failure.mismatch(place(), "Field '" + field.text() + "' is " + type, value);
    }
    return mode == BodyItem.Mode.REPLACE
        ? stored
        : joined(current, stored, type, new Context(environment, record));
  }

  private Value joined(Value current, Value added, Type type, Context context) {
    Operator operator =
        type == Type.STRING
            ? Operator.STRCONCAT
            : type == Type.DAG ? Operator.CON : Operator.LISTCONCAT;
    if (operator == Operator.LISTCONCAT && !(type instanceof Type.ListOf)) {
      throw notJoinable(type);
    }
    if (current == UnsetValue.UNSET) {
      return added;
    }
    Call.Site site = new Call.Site(operator, type, type, span);
    return mode == BodyItem.Mode.APPEND
        ? Call.of(site, context, current, added)
        : Call.of(site, context, added, current);
  }

  private Failure notJoinable(Object what) {
    return error(
        Codes.TYPE_MISMATCH, "Only a list, string or dag can be added to, not " + what + ".");
  }

  private Value withBits(Value current, Environment environment) {
    if (mode != BodyItem.Mode.REPLACE) {
      throw notJoinable("a range of bits");
    }
    if (!(current instanceof BitsValue old)) {
      Failure.ifTainted(current);
      throw error(
          Codes.TYPE_MISMATCH, "Field '" + field.text() + "' has no bits to set one by one.");
    }
    Value part = Conversions.cast(value, new Type.Bits(bits.size()), span, environment);
    if (part == null) {
      throw Failure.mismatch(place(), "This range has " + bits.size() + " bits", value);
    }
    Value[] result = old.toArray();
    BitSet written = new BitSet();
    for (int i = 0; i < bits.size(); i++) {
      if (written.get(Suffixes.requireBit(bits.get(i), old.width(), place()))) {
        throw error(Codes.BAD_OPERATION, "This range names bit " + bits.get(i) + " twice.");
      }
      written.set(bits.get(i));
      result[bits.get(i)] = BitOf.select(part, bits.size() - 1 - i);
    }
    return new BitsValue(result);
  }

  /** A declaration's errors are its value's; a let's start at the field's name. */
  private Span place() {
    return writer == History.Writer.DECLARATION
        ? span
        : new Span(span.anchor(), field.span().start(), span.end());
  }

  private Failure error(String code, String message) {
    return Failure.at(place(), code, message);
  }
}
