package dev.tdlens.compiler.eval.operator;

import dev.tdlens.compiler.eval.term.Call;
import dev.tdlens.compiler.eval.term.Context;
import dev.tdlens.compiler.eval.term.Conversions;
import dev.tdlens.compiler.eval.term.Operator;
import dev.tdlens.compiler.record.BitValue;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.IntValue;
import dev.tdlens.compiler.record.StringValue;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.compiler.release.LanguageTrait;
import dev.tdlens.grammar.text.ByteText;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Arithmetic and comparison. Like every fold, these return null while they must wait. */
final class NumberOperators {
  private NumberOperators() {}

  static @Nullable Value fold(Call.Site site, Value[] operands, Context context) {
    IntValue first = Conversions.toInt(operands[0]);
    IntValue second = operands.length == 1 ? first : Conversions.toInt(operands[1]);
    return first == null || second == null
        ? null
        : IntValue.of(compute(site, first.value(), second.value(), context));
  }

  private static long compute(Call.Site site, long a, long b, Context context) {
    return switch (site.operator()) {
      case ADD -> a + b;
      case SUB -> a - b;
      case MUL -> a * b;
      case DIV -> divide(site, a, b, context);
      case AND -> a & b;
      case OR -> a | b;
      case XOR -> a ^ b;
      case SHL -> a << distance(site, b, context);
      case SRA -> a >> distance(site, b, context);
      case SRL -> a >>> distance(site, b, context);
      case NOT -> a == 0 ? 1 : 0;
      case LOGTWO -> logarithm(site, a, context);
      default -> throw new IllegalArgumentException(site.operator().name());
    };
  }

  private static long divide(Call.Site site, long a, long b, Context context) {
    if (b == 0) {
      throw context.refuse(site, "!div cannot divide " + a + " by zero.");
    }
    if (a == Long.MIN_VALUE && b == -1) {
      throw context.refuse(site, "!div of " + a + " by -1 does not fit in 64 bits.");
    }
    return a / b;
  }

  private static long distance(Call.Site site, long places, Context context) {
    if ((places < 0 || places >= Long.SIZE) && context.has(LanguageTrait.CHECKED_SHIFTS)) {
      throw context.refuse(
          site, site.operator() + " shifts by 0 to 63 places, not " + places + ".");
    }
    return places;
  }

  private static long logarithm(Call.Site site, long number, Context context) {
    if (number <= 0) {
      throw context.refuse(site, "!logtwo needs a positive number, not " + number + ".");
    }
    return Long.SIZE - 1L - Long.numberOfLeadingZeros(number);
  }

  /** Compares two strings by their bytes, or two finished numbers. */
  static int order(Value left, Value right) {
    return left instanceof StringValue a && right instanceof StringValue b
        ? Arrays.compareUnsigned(ByteText.encode(a.value()), ByteText.encode(b.value()))
        : Long.compare(
            Objects.requireNonNull(Conversions.toInt(left)).value(),
            Objects.requireNonNull(Conversions.toInt(right)).value());
  }

  /** Numbers and strings are ordered; defs are only the same or not. */
  static @Nullable BitValue compare(Operator operator, Value left, Value right) {
    int order;
    boolean ordering = operator != Operator.EQ && operator != Operator.NE;
    if (left instanceof StringValue a && right instanceof StringValue b) {
      order = ordering ? order(a, b) : a.value().equals(b.value()) ? 0 : 1;
    } else if (left instanceof Def && right instanceof Def) {
      if (ordering) {
        return null;
      }
      order = left == right ? 0 : 1;
    } else {
      IntValue a = Conversions.toInt(left);
      IntValue b = Conversions.toInt(right);
      if (a == null || b == null) {
        return null;
      }
      order = Long.compare(a.value(), b.value());
    }
    return BitValue.of(
        switch (operator) {
          case EQ -> order == 0;
          case NE -> order != 0;
          case LT -> order < 0;
          case LE -> order <= 0;
          case GT -> order > 0;
          case GE -> order >= 0;
          default -> throw new IllegalArgumentException(operator.name());
        });
  }
}
