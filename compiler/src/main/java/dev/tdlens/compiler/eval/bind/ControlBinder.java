package dev.tdlens.compiler.eval.bind;

import dev.tdlens.compiler.eval.problem.Codes;
import dev.tdlens.compiler.eval.problem.Failure;
import dev.tdlens.compiler.eval.term.Operator;
import dev.tdlens.compiler.eval.term.Variable;
import dev.tdlens.compiler.record.Type;
import dev.tdlens.compiler.record.UnsetValue;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.grammar.syntax.Expr;
import java.util.Objects;

/** The typing rules of the operators that choose and repeat. */
final class ControlBinder {
  private ControlBinder() {}

  static Value bind(OperatorCall call) {
    return switch (call.operator()) {
      case IF, COND -> choice(call);
      case FOLDL -> fold(call);
      default -> iteration(call);
    };
  }

  /** The result has the type that all the alternatives but {@code ?} have in common. */
  private static Value choice(OperatorCall call) {
    Value[] operands = new Value[call.count()];
    Type type = null;
    for (int i = 0; i < operands.length; i++) {
      boolean isTest = call.operator() == Operator.IF ? i == 0 : i % 2 == 0;
      operands[i] = isTest ? call.any(i) : call.result(i);
      if (!isTest && operands[i] != UnsetValue.UNSET) {
        type = type == null ? operands[i].type() : call.join(type, i, operands[i]);
      }
    }
    if (type == null) {
      throw call.error(call.operator() + " has no type, since all its results are '?'.");
    }
    return call.apply(type, operands);
  }

  private static Value iteration(OperatorCall call) {
    boolean filters = call.operator() == Operator.FILTER;
    Value sequence = call.any(1);
    if (!filters && sequence.type() == Type.DAG) {
      Variable node = variable(call, 0, call.yielding(Type.DAG), call.binder());
      return call.apply(Type.DAG, node, sequence, call.binder().with(node).bind(call.written(2)));
    }
    Type.ListOf listType = call.listType(1, sequence);
    Type wanted = null;
    if (call.expected() instanceof Type.ListOf expected) {
      wanted = filters ? Type.INT : expected.element();
    } else {
      call.yielding(listType);
    }
    Variable element = variable(call, 0, listType.element(), call.binder());
    Value body = call.binder().with(element).bind(call.written(2), wanted);
    if (filters) {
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
