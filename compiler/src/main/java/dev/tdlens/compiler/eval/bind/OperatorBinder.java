package dev.tdlens.compiler.eval.bind;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Spelling;
import dev.tdlens.compiler.eval.problem.Codes;
import dev.tdlens.compiler.eval.problem.Failure;
import dev.tdlens.compiler.eval.term.Operator;
import dev.tdlens.compiler.eval.term.Types;
import dev.tdlens.compiler.record.IntValue;
import dev.tdlens.compiler.record.ListValue;
import dev.tdlens.compiler.record.StringValue;
import dev.tdlens.compiler.record.Type;
import dev.tdlens.compiler.record.UnsetValue;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.grammar.syntax.Expr;
import dev.tdlens.grammar.syntax.Identifier;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The typing rule of each bang operator that works on plain values. */
final class OperatorBinder {
  private static final Set<Operator> TAKE_A_TYPE =
      EnumSet.of(
          Operator.CAST,
          Operator.ISA,
          Operator.EXISTS,
          Operator.INSTANCES,
          Operator.GETDAGOP,
          Operator.GETDAGARG);

  private OperatorBinder() {}

  static Value bind(Expr.Bang bang, @Nullable Type expected, ExprBinder binder) {
    OperatorCall call = new OperatorCall(operator(bang.operator()), bang, expected, binder);
    requireShape(call);
    return switch (call.operator().family()) {
      case NUMBER ->
          call.count() == 1 ? call.apply(Type.INT, call.any(0)) : uniform(call, Type.INT);
      case COMPARISON -> comparison(call);
      case STRING -> string(call);
      case LIST -> list(call);
      case DAG -> dag(call);
      case RECORD -> record(call);
      case CONTROL -> ControlBinder.bind(call);
    };
  }

  private static Operator operator(Identifier name) {
    Operator operator = Operator.named(name.text());
    if (operator == null) {
      String message = "There is no operator named '!" + name.text() + "'.";
      Diagnostic error = Diagnostic.error(Codes.UNKNOWN_NAME, message, name.span());
      List<String> known = Operator.names().stream().map(each -> "!" + each).toList();
      throw Failure.of(Spelling.suggest(error, "!" + name.text(), known));
    }
    return operator;
  }

  private static void requireShape(OperatorCall call) {
    Operator operator = call.operator();
    int fewest = operator.fewestOperands();
    int most = operator.mostOperands();
    if (call.count() < fewest || call.count() > most) {
      String range = most == fewest ? "" : most == Operator.MANY ? " or more" : " to " + most;
      String noun = most == 1 && fewest == 1 ? " operand" : " operands";
      throw call.error(
          operator + " takes " + fewest + range + noun + ", but has " + call.count() + ".");
    }
    if (call.bang().type() != null && !TAKE_A_TYPE.contains(operator)) {
      throw call.error(operator + " takes no type in angle brackets.");
    }
  }

  /** An operator whose operands and result have one type. */
  private static Value uniform(OperatorCall call, Type type) {
    call.yielding(type);
    Value[] operands = new Value[call.count()];
    for (int i = 0; i < operands.length; i++) {
      operands[i] = call.like(i, type);
    }
    return call.chain(type, operands);
  }

  private static Value comparison(OperatorCall call) {
    call.yielding(Type.BIT);
    Value left =
        call.operator() == Operator.EQ || call.operator() == Operator.NE
            ? call.satisfying(
                0, "a number, string or record", t -> isOrdered(t) || t instanceof Type.RecordOf)
            : call.satisfying(0, "a number or string", OperatorBinder::isOrdered);
    return call.apply(Type.BIT, left, call.like(1, Objects.requireNonNull(left.type())));
  }

  private static boolean isOrdered(Type type) {
    return type == Type.STRING || Types.isNumeric(type);
  }

  private static Value string(OperatorCall call) {
    return switch (call.operator()) {
      case STRCONCAT -> uniform(call, Type.STRING);
      case MATCH ->
          call.apply(call.yielding(Type.BIT), call.like(0, Type.STRING), call.like(1, Type.STRING));
      case INTERLEAVE ->
          call.apply(
              call.yielding(Type.STRING),
              call.satisfying(
                  0,
                  "a list of strings or numbers",
                  t -> t instanceof Type.ListOf list && isOrdered(list.element())),
              call.satisfying(1, "a string", Type.STRING::equals));
      case SUBSTR ->
          call.apply(
              call.yielding(Type.STRING),
              call.unsetOr(0, Type.STRING),
              call.unsetOr(1, Type.INT),
              call.count() > 2 ? call.unsetOr(2, Type.INT) : IntValue.of(Long.MAX_VALUE));
      case FIND ->
          call.apply(
              call.yielding(Type.INT),
              call.unsetOr(0, Type.STRING),
              call.unsetOr(1, Type.STRING),
              call.count() > 2 ? call.unsetOr(2, Type.INT) : IntValue.of(0));
      case SUBST -> {
        Value[] operands = {call.any(0), call.result(1), call.result(2)};
        if (operands[2].type() == null) {
          throw call.mismatch(2, "a string or record", operands[2]);
        }
        yield call.apply(operands[2].type(), operands);
      }
      default -> call.apply(Type.STRING, call.any(0));
    };
  }

  private static Value list(OperatorCall call) {
    return switch (call.operator()) {
      case LISTCONCAT, LISTREMOVE -> combineLists(call);
      case LISTSPLAT -> {
        Value element = call.satisfying(0, "a value", type -> true);
        Type type = call.yielding(new Type.ListOf(Objects.requireNonNull(element.type())));
        yield call.apply(type, element, call.satisfying(1, "an int", Type.INT::equals));
      }
      case SIZE, EMPTY ->
          call.apply(
              Type.INT,
              call.satisfying(
                  0,
                  "a list, string or dag",
                  t -> t instanceof Type.ListOf || t == Type.STRING || t == Type.DAG));
      case RANGE -> range(call);
      default -> takeApart(call);
    };
  }

  private static Value combineLists(OperatorCall call) {
    Type type = call.expected();
    Value[] lists = new Value[call.count()];
    for (int i = 0; i < lists.length; i++) {
      lists[i] = call.binder().bind(call.written(i), type);
      Type.ListOf own = call.listType(i, lists[i]);
      type = type == null ? own : call.join(type, i, lists[i]);
    }
    return call.chain(Objects.requireNonNull(type), lists);
  }

  /** {@code !head}, {@code !tail} and {@code !listflatten}. */
  private static Value takeApart(OperatorCall call) {
    Value list = call.any(0);
    Type.ListOf type = call.listType(0, list);
    if (list instanceof ListValue known && (known.size() == 0 || known.get(0).type() == null)) {
      throw call.mismatch(0, "a list that starts with a value", list);
    }
    boolean unwraps =
        call.operator() == Operator.HEAD
            || (call.operator() == Operator.LISTFLATTEN && type.element() instanceof Type.ListOf);
    return call.apply(unwraps ? type.element() : type, list);
  }

  private static Value range(OperatorCall call) {
    Value zero = IntValue.of(0);
    Value one = IntValue.of(1);
    if (call.count() == 1) {
      Value end =
          call.satisfying(0, "an int or a list", t -> t == Type.INT || t instanceof Type.ListOf);
      if (end.type() != Type.INT) {
        end = call.binder().call(Operator.SIZE, Type.INT, call.bang().span(), end);
      }
      return call.apply(Types.INTS, zero, end, one);
    }
    Value[] operands = {zero, zero, one};
    for (int i = 0; i < call.count(); i++) {
      operands[i] = call.satisfying(i, "an int", Type.INT::equals);
    }
    return call.apply(Types.INTS, operands);
  }

  private static Value dag(OperatorCall call) {
    return switch (call.operator()) {
      case CON -> uniform(call, Type.DAG);
      case DAG -> buildDag(call);
      case GETDAGOP -> {
        Type type = call.bang().type() == null ? Type.ANY_RECORD : call.typeArgument();
        if (!(type instanceof Type.RecordOf)) {
          throw call.error("A dag's operator is a record, so it cannot be " + type + ".");
        }
        yield call.apply(type, call.any(0));
      }
      case GETDAGOPNAME -> call.apply(Type.STRING, call.any(0));
      case GETDAGARG ->
          call.apply(
              call.yielding(call.typeArgument()),
              call.like(0, Type.DAG),
              call.satisfying(1, "an index or a name", OperatorBinder::isOrdered));
      case GETDAGNAME ->
          call.apply(call.yielding(Type.STRING), call.like(0, Type.DAG), call.like(1, Type.INT));
      case SETDAGOP ->
          call.apply(
              call.yielding(Type.DAG), call.like(0, Type.DAG), call.like(1, Type.ANY_RECORD));
      case SETDAGOPNAME ->
          call.apply(call.yielding(Type.DAG), call.like(0, Type.DAG), call.like(1, Type.STRING));
      default ->
          call.apply(
              Type.DAG,
              call.any(0),
              call.satisfying(1, "an index or a name", t -> t == Type.INT || t == Type.STRING),
              call.operator() == Operator.SETDAGNAME ? call.unsetOr(2, Type.STRING) : call.any(2));
    };
  }

  private static Value buildDag(OperatorCall call) {
    Value operator = call.any(0);
    Value children = call.any(1);
    Value names = call.unsetOr(2, Types.STRINGS);
    if (children != UnsetValue.UNSET || names == UnsetValue.UNSET) {
      call.listType(1, children);
    }
    return call.apply(Type.DAG, operator, children, names);
  }

  private static Value record(OperatorCall call) {
    return switch (call.operator()) {
      case CAST -> call.apply(call.typeArgument(), call.any(0));
      case ISA -> call.applyWith(call.typeArgument(), Type.INT, call.any(0));
      case EXISTS ->
          call.applyWith(
              call.typeArgument(),
              Type.INT,
              call.satisfying(0, "a def's name as a string", Type.STRING::equals));
      case INSTANCES -> {
        Type type = call.typeArgument();
        Value regex =
            call.count() == 0
                ? StringValue.of(".*")
                : call.satisfying(0, "a string", Type.STRING::equals);
        yield call.applyWith(type, new Type.ListOf(type), regex);
      }
      case REPR -> call.apply(Type.STRING, call.any(0));
      default -> call.apply(Type.INT, call.any(0));
    };
  }
}
