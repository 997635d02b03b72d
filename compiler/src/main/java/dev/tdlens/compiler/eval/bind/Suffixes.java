package dev.tdlens.compiler.eval.bind;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.eval.problem.Codes;
import dev.tdlens.compiler.eval.problem.Failure;
import dev.tdlens.compiler.eval.problem.Limit;
import dev.tdlens.compiler.eval.problem.NameAdvice;
import dev.tdlens.compiler.eval.term.BitOf;
import dev.tdlens.compiler.eval.term.Operator;
import dev.tdlens.compiler.eval.term.Types;
import dev.tdlens.compiler.record.BitsValue;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.IntValue;
import dev.tdlens.compiler.record.Layout;
import dev.tdlens.compiler.record.ListValue;
import dev.tdlens.compiler.record.StringValue;
import dev.tdlens.compiler.record.Type;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.grammar.syntax.Expr;
import dev.tdlens.grammar.syntax.Identifier;
import dev.tdlens.grammar.text.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Binds what may follow a value: a field name, a bit range or a list slice. */
final class Suffixes {
  private Suffixes() {}

  static Value field(Value record, Expr.FieldAccess access, ExprBinder binder) {
    Identifier name = access.field();
    if (!(record.type() instanceof Type.RecordOf type)) {
      throw Failure.mismatch(name.span(), "'." + name.text() + "' needs a record", record);
    }
    List<Layout> layouts = new ArrayList<>();
    if (record instanceof Def def) {
      layouts.add(def.layout());
    } else {
      type.classes().forEach(className -> layouts.add(binder.environment.layoutOf(className)));
    }
    for (Layout layout : layouts) {
      int slot = layout.slotOf(name.text());
      if (slot >= 0) {
        Type fieldType = layout.fields().get(slot).type();
        return binder.call(
            Operator.FIELD, fieldType, access.span(), record, StringValue.of(name.text()));
      }
    }
    throw Failure.of(unknownField(name, Failure.describe(record), layouts));
  }

  static Diagnostic unknownField(Identifier name, String owner, List<Layout> layouts) {
    List<String> fields =
        layouts.stream()
            .flatMap(layout -> layout.fields().stream())
            .map(Layout.Field::name)
            .toList();
    Diagnostic error =
        Diagnostic.error(
            Codes.UNKNOWN_NAME,
            "There is no field '" + name.text() + "' in " + owner + ".",
            name.span());
    return NameAdvice.on(error, name.text(), fields);
  }

  static Value bits(Value whole, Expr.BitSlice slice, ExprBinder binder) {
    int[] indices = numbers(slice.ranges(), binder);
    Limit.BITS_WIDTH.check(indices.length);
    if (!(whole instanceof IntValue || whole.type() instanceof Type.Bits)) {
      throw Failure.mismatch(slice.span(), "A bit range needs bits or a known int", whole);
    }
    int width = whole.type() instanceof Type.Bits type ? type.width() : Long.SIZE;
    Value[] bits = new Value[indices.length];
    for (int i = 0; i < bits.length; i++) {
      bits[bits.length - 1 - i] = BitOf.select(whole, requireBit(indices[i], width, slice.span()));
    }
    return new BitsValue(bits);
  }

  static int requireBit(int index, int width, Span span) {
    if (index >= width) {
      throw Failure.at(
          span,
          Codes.BAD_OPERATION,
          "There is no bit " + index + " in a value of " + width + " bits.");
    }
    return index;
  }

  /** The numbers of some ranges whose ends must be known at once, in the order written. */
  static int[] numbers(List<Expr.Range> ranges, ExprBinder binder) {
    int[] numbers = {};
    for (Expr.Range range : ranges) {
      int from = end(binder.bind(range.from()), range.from());
      int[] more =
          count(from, range.to() == null ? from : end(binder.bind(range.to()), range.to()));
      Limit.LIST_LENGTH.check((long) numbers.length + more.length);
      binder.environment.spend((long) numbers.length + more.length);
      numbers = Arrays.copyOf(numbers, numbers.length + more.length);
      System.arraycopy(more, 0, numbers, numbers.length - more.length, more.length);
    }
    return numbers;
  }

  static int end(Value value, Expr written) {
    if (!(value instanceof IntValue number)) {
      throw Failure.mismatch(
          written.span(), "A range needs an int that is known at this point", value);
    }
    if (number.value() < 0 || number.value() > Integer.MAX_VALUE) {
      throw Failure.at(written.span(), Codes.BAD_OPERATION, "A range cannot reach " + number + ".");
    }
    return (int) number.value();
  }

  private static int[] count(int from, int to) {
    Limit.LIST_LENGTH.check(Math.abs(to - from) + 1L);
    int[] numbers = new int[Math.abs(to - from) + 1];
    for (int i = 0; i < numbers.length; i++) {
      numbers[i] = from <= to ? from + i : from - i;
    }
    return numbers;
  }

  /** One plain index gives an element; anything more gives a list. */
  static Value elements(Value list, Expr.ListSlice slice, ExprBinder binder) {
    Span span = slice.span();
    if (!(list.type() instanceof Type.ListOf type)) {
      throw Failure.mismatch(span, "An index needs a list", list);
    }
    Value indices = new ListValue(Types.INTS, new Value[0]);
    for (Expr.Range range : slice.ranges()) {
      Value piece = piece(range, binder);
      if (piece.type() == Type.INT) {
        if (slice.ranges().size() == 1 && !slice.trailingComma()) {
          return binder.call(Operator.ELEMENT, type.element(), span, list, piece);
        }
        piece = new ListValue(Types.INTS, new Value[] {piece});
      }
      boolean first = range == slice.ranges().get(0);
      indices = first ? piece : binder.call(Operator.LISTCONCAT, Types.INTS, span, indices, piece);
    }
    return binder.call(Operator.SLICE, type, span, list, indices);
  }

  private static Value piece(Expr.Range range, ExprBinder binder) {
    Value from = binder.bind(range.from());
    if (range.to() == null) {
      if (from.type() != Type.INT && !Types.INTS.equals(from.type())) {
        throw Failure.mismatch(range.span(), "An index is an int or a list<int>", from);
      }
      return from;
    }
    Value to = binder.bind(range.to());
    if (from.type() != Type.INT || to.type() != Type.INT) {
      throw Failure.mismatch(
          range.span(), "A range runs from an int to an int", from.type() == Type.INT ? to : from);
    }
    return binder.call(Operator.THROUGH, Types.INTS, range.span(), from, to);
  }
}
