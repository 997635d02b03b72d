package dev.tdlens.compiler.eval.operator;

import dev.tdlens.compiler.eval.term.Call;
import dev.tdlens.compiler.eval.term.Context;
import dev.tdlens.compiler.eval.term.Operator;
import dev.tdlens.compiler.eval.term.Sizes;
import dev.tdlens.compiler.eval.term.Types;
import dev.tdlens.compiler.record.BitValue;
import dev.tdlens.compiler.record.DagValue;
import dev.tdlens.compiler.record.IntValue;
import dev.tdlens.compiler.record.ListValue;
import dev.tdlens.compiler.record.StringValue;
import dev.tdlens.compiler.record.Type;
import dev.tdlens.compiler.record.Value;
import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The operators that take or make lists. */
final class ListOperators {
  /** What a boxed number weighs in memory, in references. */
  private static final int NUMBER_STORAGE = 8;

  private ListOperators() {}

  static @Nullable Value fold(Call.Site site, Value[] operands, Context context) {
    return switch (site.operator()) {
      case SIZE, EMPTY -> measure(site.operator(), operands[0], context);
      case LISTSPLAT -> splat(site, operands[0], operands[1], context);
      case RANGE ->
          operands[0] instanceof IntValue start
                  && operands[1] instanceof IntValue end
                  && operands[2] instanceof IntValue step
              ? range(site, start.value(), end.value(), step.value(), context)
              : null;
      case THROUGH ->
          operands[0] instanceof IntValue first && operands[1] instanceof IntValue last
              ? through(first.value(), last.value(), context)
              : null;
      default ->
          operands[0] instanceof ListValue list ? onList(site, list, operands, context) : null;
    };
  }

  private static @Nullable Value onList(
      Call.Site site, ListValue list, Value[] operands, Context context) {
    Value second = operands[operands.length - 1];
    return switch (site.operator()) {
      case HEAD -> nonEmpty(site, list, context).get(0);
      case TAIL -> tail(nonEmpty(site, list, context), context);
      case LISTFLATTEN -> flatten(list, context);
      case ELEMENT -> element(list, second);
      case SLICE -> second instanceof ListValue indices ? slice(list, indices, context) : null;
      case LISTCONCAT ->
          second instanceof ListValue more ? concat(list.type(), context, list, more) : null;
      case LISTREMOVE ->
          second instanceof ListValue unwanted ? remove(list, unwanted, context) : null;
      default -> throw new IllegalArgumentException(site.operator().name());
    };
  }

  private static @Nullable Value measure(Operator operator, Value value, Context context) {
    int size;
    if (value instanceof ListValue list) {
      size = list.size();
    } else if (value instanceof DagValue dag) {
      size = dag.size();
    } else if (value instanceof StringValue text) {
      size = StringOperators.bytesOf(text.value(), context).length();
    } else {
      return null;
    }
    return IntValue.of(operator == Operator.SIZE ? size : size == 0 ? 1 : 0);
  }

  private static ListValue nonEmpty(Call.Site site, ListValue list, Context context) {
    if (list.size() == 0) {
      throw context.refuse(site, site.operator() + " needs a list with at least one element.");
    }
    return list;
  }

  private static Value tail(ListValue list, Context context) {
    Value[] rest = Sizes.newList(list.size() - 1L, context);
    Arrays.setAll(rest, i -> list.get(i + 1));
    return new ListValue(list.type(), rest);
  }

  /** An index outside the list is no error yet: it may be in a branch that is never taken. */
  private static @Nullable Value element(ListValue list, Value index) {
    return index instanceof IntValue at && at.value() >= 0 && at.value() < list.size()
        ? list.get((int) at.value())
        : null;
  }

  private static @Nullable Value slice(ListValue list, ListValue indices, Context context) {
    Value[] chosen = Sizes.newList(indices.size(), context);
    for (int i = 0; i < chosen.length; i++) {
      Value element = element(list, indices.get(i));
      if (element == null) {
        return null;
      }
      chosen[i] = element;
    }
    return Sizes.checked(new ListValue(list.type(), chosen));
  }

  private static Value concat(Type.ListOf type, Context context, ListValue... lists) {
    long length = 0;
    for (ListValue list : lists) {
      length += list.size();
    }
    Value[] all = Sizes.newList(length, context);
    int next = 0;
    for (ListValue list : lists) {
      for (int i = 0; i < list.size(); i++) {
        all[next++] = list.get(i);
      }
    }
    return Sizes.checked(new ListValue(type, all));
  }

  private static @Nullable Value flatten(ListValue list, Context context) {
    if (!(list.type().element() instanceof Type.ListOf inner)) {
      return list;
    }
    ListValue[] rows = new ListValue[list.size()];
    for (int i = 0; i < rows.length; i++) {
      if (!(list.get(i) instanceof ListValue row)) {
        return null;
      }
      rows[i] = row;
    }
    return concat(inner, context, rows);
  }

  private static Value remove(ListValue list, ListValue unwanted, Context context) {
    Value[] kept = Sizes.newList(list.size(), context);
    int count = 0;
    for (int i = 0; i < list.size(); i++) {
      context.world().spend(unwanted.size());
      if (!contains(unwanted, list.get(i))) {
        kept[count++] = list.get(i);
      }
    }
    return new ListValue(list.type(), Arrays.copyOf(kept, count));
  }

  private static boolean contains(ListValue list, Value wanted) {
    for (int i = 0; i < list.size(); i++) {
      if (NumberOperators.compare(Operator.EQ, wanted, list.get(i)) == BitValue.ONE) {
        return true;
      }
    }
    return false;
  }

  private static @Nullable Value splat(Call.Site site, Value value, Value times, Context context) {
    Type type = value.type();
    if (type == null || !(times instanceof IntValue count)) {
      return null;
    }
    if (count.value() < 0) {
      throw context.refuse(site, "!listsplat cannot make " + count + " copies.");
    }
    Value[] copies = Sizes.newList(count.value(), context);
    Arrays.fill(copies, value);
    return Sizes.checked(new ListValue(new Type.ListOf(type), copies));
  }

  private static Value range(Call.Site site, long start, long end, long step, Context context) {
    if (step == 0) {
      throw context.refuse(site, "!range cannot count in steps of 0.");
    }
    if (step > 0 ? start >= end : start <= end) {
      return count(start, 0, step, context);
    }
    BigInteger span = BigInteger.valueOf(end).subtract(BigInteger.valueOf(start)).abs();
    long steps = span.subtract(BigInteger.ONE).divide(BigInteger.valueOf(step).abs()).longValue();
    return count(start, steps < 0 ? steps : steps + 1, step, context);
  }

  private static Value through(long first, long last, Context context) {
    long distance = first <= last ? last - first : first - last;
    return count(first, distance < 0 ? distance : distance + 1, first <= last ? 1 : -1, context);
  }

  private static Value count(long start, long length, long step, Context context) {
    Value[] numbers = Sizes.newList(length, context);
    context.world().store(length * NUMBER_STORAGE);
    for (int i = 0; i < numbers.length; i++) {
      numbers[i] = IntValue.of(start + i * step);
    }
    return new ListValue(Types.INTS, numbers);
  }
}
