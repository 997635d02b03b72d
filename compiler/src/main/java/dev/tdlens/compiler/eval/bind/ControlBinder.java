package dev.tdlens.compiler.eval.bind;

import dev.tdlens.compiler.eval.problem.Codes;
import dev.tdlens.compiler.eval.problem.Failure;
import dev.tdlens.compiler.eval.term.Conversions;
import dev.tdlens.compiler.eval.term.Operator;
import dev.tdlens.compiler.eval.term.Variable;
import dev.tdlens.compiler.record.IntValue;
import dev.tdlens.compiler.record.Type;
import dev.tdlens.compiler.record.UnsetValue;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.grammar.syntax.Expr;
import dev.tdlens.grammar.text.Span;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The typing rules of the operators that choose and repeat. */
final class ControlBinder {
  private ControlBinder() {}

  static Value bind(OperatorCall call) {
    return switch (call.operator()) {
      case IF, COND -> choice(call);
      case SWITCH -> cases(call);
      case FOLDL -> fold(call);
      default -> iteration(call);
    };
  }

  private static Value choice(OperatorCall call) {
    Value[] operands = new Value[call.count()];
    Type type = null;
    for (int i = 0; i < operands.length; i++) {
      boolean isTest = call.operator() == Operator.IF ? i == 0 : i % 2 == 0;
      operands[i] = isTest ? call.any(i) : call.result(i);
      type = isTest ? type : widen(type, call, i, operands[i]);
    }
    return call.apply(resultType(call, type), operands);
  }

  /** {@code !switch(key, case: value, ..., default)} becomes a {@code !cond} of equalities. */
  private static Value cases(OperatorCall call) {
    int last = call.count() - 1;
    Value key = call.any(0);
    Type keyType = key.type();
    Type type = null;
    Value[] clauses = new Value[call.count()];
    for (int i = 1; i < last; i += 2) {
      clauses[i - 1] = call.any(i);
      keyType = widen(keyType, call, i, clauses[i - 1]);
      clauses[i] = call.result(i + 1);
      type = widen(type, call, i + 1, clauses[i]);
    }
    clauses[last - 1] = IntValue.of(1);
    clauses[last] = fallback(call, call.any(last));
    type = resultType(call, widen(type, call, last, clauses[last]));
    Span span = call.bang().span();
    for (int i = 0; i < last - 1; i += 2) {
      clauses[i] = call.binder().call(Operator.EQ, Type.BIT, span, key, clauses[i]);
    }
    return call.binder().call(Operator.COND, type, span, clauses);
  }

  /** A default is read before it is known to be one, so it gets the expected type afterwards. */
  private static Value fallback(OperatorCall call, Value value) {
    Type expected = call.expected();
    Value converted =
        expected == null ? null : Conversions.convert(value, expected, call.binder().environment);
    return converted == null ? value : converted;
  }

  /** The type that alternatives have in common, in which {@code ?} has no say. */
  private static @Nullable Type widen(
      @Nullable Type soFar, OperatorCall call, int index, Value alternative) {
    if (alternative == UnsetValue.UNSET) {
      return soFar;
    }
    return soFar == null ? alternative.type() : call.join(soFar, index, alternative);
  }

  private static Type resultType(OperatorCall call, @Nullable Type common) {
    if (common == null) {
      throw call.error(call.operator() + " has no type, since all its results are '?'.");
    }
    return common;
  }

  private static Value iteration(OperatorCall call) {
    boolean maps = call.operator() == Operator.FOREACH;
    Value sequence = call.any(1);
    if (maps && sequence.type() == Type.DAG) {
      Variable node = variable(call, 0, call.yielding(Type.DAG), call.binder());
      return call.apply(Type.DAG, node, sequence, call.binder().with(node).bind(call.written(2)));
    }
    Type.ListOf listType = call.listType(1, sequence);
    Type wanted = null;
    if (call.expected() instanceof Type.ListOf expected) {
      wanted = maps ? expected.element() : call.operator() == Operator.FILTER ? Type.INT : null;
    } else {
      call.yielding(listType);
    }
    Variable element = variable(call, 0, listType.element(), call.binder());
    Value body = call.binder().with(element).bind(call.written(2), wanted);
    if (!maps) {
      return call.apply(listType, element, sequence, body);
    }
    if (body.type() == null) {
      throw call.mismatch(2, "a value", body);
    }
    return call.apply(new Type.ListOf(body.type()), element, sequence, body);
  }

  private static Value fold(OperatorCall call) {
    Value start = call.satisfying(0, "a value", type -> true);
    Type type = Objects.requireNonNull(start.type());
    Value list = call.any(1);
    Variable total = variable(call, 2, type, call.binder());
    Variable element = variable(call, 3, call.listType(1, list).element(), call.binder());
    Value step = call.binder().with(element).with(total).bind(call.written(4));
    call.require(4, step, type + ", the type of its first operand,", type::equals);
    return call.apply(type, start, list, total, element, step);
  }

  private static Variable variable(OperatorCall call, int index, Type type, ExprBinder binder) {
    Expr written = call.written(index);
    if (!(written instanceof Expr.Name name)) {
      throw Failure.at(
          written.span(),
          Codes.BAD_OPERATION,
          call.operator() + " takes the name of a new variable here.");
    }
    String text = name.name().text();
    if ((binder.record != null && binder.record.slotOf(text) >= 0)
        || binder.scope.isOperandVariable(text, binder.environment)) {
      throw Failure.at(
          written.span(),
          Codes.REDEFINITION,
          "'"
              + text
              + "' already names a field or an outer operator's variable. Choose another name.");
    }
    return new Variable(text, type);
  }
}
