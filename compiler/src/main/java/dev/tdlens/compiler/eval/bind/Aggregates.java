package dev.tdlens.compiler.eval.bind;

import dev.tdlens.compiler.eval.problem.Codes;
import dev.tdlens.compiler.eval.problem.Failure;
import dev.tdlens.compiler.eval.problem.Limit;
import dev.tdlens.compiler.eval.term.BitOf;
import dev.tdlens.compiler.eval.term.Conversions;
import dev.tdlens.compiler.eval.term.Sizes;
import dev.tdlens.compiler.eval.term.Types;
import dev.tdlens.compiler.eval.term.Variable;
import dev.tdlens.compiler.record.BitsValue;
import dev.tdlens.compiler.record.DagValue;
import dev.tdlens.compiler.record.ListValue;
import dev.tdlens.compiler.record.Type;
import dev.tdlens.compiler.record.UnsetValue;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.grammar.syntax.Expr;
import dev.tdlens.grammar.syntax.Identifier;
import dev.tdlens.grammar.text.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds the literals that have parts: dags, lists and bits. */
final class Aggregates {
  private Aggregates() {}

  static Value dag(Expr.Dag dag, ExprBinder binder) {
    Value operator = binder.bind(dag.operator());
    Value[] arguments = new Value[dag.arguments().size()];
    DagValue.Label[] labels = new DagValue.Label[arguments.length];
    for (int i = 0; i < arguments.length; i++) {
      Expr.DagArgument argument = dag.arguments().get(i);
      arguments[i] = argument.value() == null ? UnsetValue.UNSET : binder.bind(argument.value());
      labels[i] = label(argument.name(), argument.span());
    }
    return Sizes.checked(new DagValue(operator, label(dag.name(), dag.span()), arguments, labels));
  }

  private static DagValue.Label label(@Nullable Identifier name, Span span) {
    return new DagValue.Label(name == null ? null : name.text(), span);
  }

  /** A list has the type that was written after it, else its elements', else the expected one. */
  static Value list(Expr.ListLiteral list, @Nullable Type expected, ExprBinder binder) {
    if (expected != null && !(expected instanceof Type.ListOf)) {
      throw Failure.at(
          list.span(), Codes.TYPE_MISMATCH, "This is a list, but " + expected + " is needed here.");
    }
    Type wanted = expected instanceof Type.ListOf of ? of.element() : null;
    Value[] elements = new Value[list.elements().size()];
    for (int i = 0; i < elements.length; i++) {
      elements[i] = binder.bind(list.elements().get(i), wanted);
    }
    Type type = commonType(elements, list, binder);
    if (list.elementType() != null) {
      Type written = TypeLookup.type(list.elementType(), binder.environment);
      requireElements(type, written, list, binder);
      type = written;
    }
    requireElements(type, wanted, list, binder);
    type = type == null ? wanted : type;
    if (type == null) {
      throw Failure.at(
          list.span(),
          Codes.TYPE_MISMATCH,
          "Nothing tells the type of this list's elements. Write it after the list, as in []<int>.");
    }
    return Sizes.checked(new ListValue(new Type.ListOf(type), elements));
  }

  private static @Nullable Type commonType(
      Value[] elements, Expr.ListLiteral list, ExprBinder binder) {
    Type common = null;
    for (int i = 0; i < elements.length; i++) {
      Type own = elements[i].type();
      if (own != null) {
        Type wider = common == null ? own : Types.common(common, own, binder.environment);
        if (wider == null) {
          Span span = list.elements().get(i).span();
          throw Failure.mismatch(span, "This list holds " + common + " so far", elements[i]);
        }
        common = wider;
      }
    }
    return common;
  }

  private static void requireElements(
      @Nullable Type actual, @Nullable Type wanted, Expr.ListLiteral list, ExprBinder binder) {
    if (actual != null && wanted != null && !Types.converts(actual, wanted, binder.environment)) {
      throw Failure.at(
          list.span(),
          Codes.TYPE_MISMATCH,
          "Every element of this list must be "
              + wanted
              + ", but together they are "
              + actual
              + ".");
    }
  }

  /** Bits, and variables that hold bits, are spliced in; anything else must be one bit. */
  static Value bits(Expr.BitsLiteral literal, ExprBinder binder) {
    List<Value> bits = new ArrayList<>();
    for (Expr element : literal.elements()) {
      Value value = binder.bind(element);
      boolean spliced = value instanceof BitsValue || value instanceof Variable;
      if (spliced && value.type() instanceof Type.Bits type) {
        for (int i = type.width() - 1; i >= 0; i--) {
          bits.add(BitOf.select(value, i));
        }
      } else {
        Value bit = Conversions.cast(value, Type.BIT, element.span(), binder.environment);
        if (bit == null) {
          throw Failure.mismatch(element.span(), "Each part of a bits value must be a bit", value);
        }
        bits.add(bit);
      }
      Limit.BITS_WIDTH.check(bits.size());
    }
    Collections.reverse(bits);
    return new BitsValue(bits.toArray(new Value[0]));
  }
}
