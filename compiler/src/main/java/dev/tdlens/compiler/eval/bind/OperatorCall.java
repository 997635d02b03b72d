package dev.tdlens.compiler.eval.bind;

import dev.tdlens.compiler.eval.problem.Codes;
import dev.tdlens.compiler.eval.problem.Failure;
import dev.tdlens.compiler.eval.term.Call;
import dev.tdlens.compiler.eval.term.Operator;
import dev.tdlens.compiler.eval.term.Types;
import dev.tdlens.compiler.record.Type;
import dev.tdlens.compiler.record.UnsetValue;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.grammar.syntax.Expr;
import dev.tdlens.grammar.syntax.TypeRef;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One written operator, with the checks that the rules for its operands are made of. */
record OperatorCall(Operator operator, Expr.Bang bang, @Nullable Type expected, ExprBinder binder) {
  int count() {
    return bang.operands().size();
  }

  Expr written(int index) {
    return bang.operands().get(index);
  }

  /** An operand of any type. */
  Value any(int index) {
    return binder.bind(written(index));
  }

  /** An operand that may become the operator's result. */
  Value result(int index) {
    return binder.bind(written(index), expected);
  }

  /** An operand whose type passes a test; {@code kind} completes "takes ...". */
  Value satisfying(int index, String kind, Predicate<Type> test) {
    return require(index, any(index), kind, test);
  }

  Value require(int index, Value value, String kind, Predicate<Type> test) {
    if (value.type() == null || !test.test(value.type())) {
      throw mismatch(index, kind, value);
    }
    return value;
  }

  /** An operand that is {@code ?} or has exactly a type. */
  Value unsetOr(int index, Type type) {
    Value value = any(index);
    return value == UnsetValue.UNSET ? value : require(index, value, type.toString(), type::equals);
  }

  /** An operand whose type has something in common with another. */
  Value like(int index, Type type) {
    Value value = binder.bind(written(index), type);
    join(type, index, value);
    return value;
  }

  /** The type that holds both an operand and the ones before it. */
  Type join(Type soFar, int index, Value value) {
    Type common =
        value.type() == null ? null : Types.common(soFar, value.type(), binder.environment);
    if (common == null) {
      throw mismatch(index, soFar.equals(Type.ANY_RECORD) ? "a record" : soFar.toString(), value);
    }
    return common;
  }

  Type.ListOf listType(int index, Value value) {
    if (value.type() instanceof Type.ListOf type) {
      return type;
    }
    throw mismatch(index, "a list", value);
  }

  Failure mismatch(int index, String kind, Value value) {
    return Failure.mismatch(written(index).span(), operator + " takes " + kind + " here", value);
  }

  Failure error(String message) {
    return Failure.at(bang.span(), Codes.BAD_OPERATION, message);
  }

  /** The type in angle brackets, which must be there. */
  Type typeArgument() {
    TypeRef written = bang.type();
    if (written == null) {
      throw error(operator + " needs a type, as in " + operator + "<Type>(...).");
    }
    if (written instanceof TypeRef.Simple simple && simple.keyword() == TypeRef.Keyword.CODE) {
      throw Failure.at(
          written.span(),
          Codes.BAD_OPERATION,
          "Write string here; operators do not take code as a type.");
    }
    return TypeLookup.type(written, binder.environment);
  }

  /** A result type, which must suit the place where the operator stands. */
  Type yielding(Type type) {
    if (expected != null && !Types.converts(type, expected, binder.environment)) {
      throw Failure.at(
          bang.span(),
          Codes.TYPE_MISMATCH,
          operator + " gives " + type + ", but " + expected + " is needed here.");
    }
    return type;
  }

  Value apply(Type type, Value... operands) {
    return binder.call(operator, type, bang.span(), operands);
  }

  Value applyWith(Type typeArgument, Type type, Value operand) {
    return binder.call(new Call.Site(operator, type, typeArgument, bang.span()), operand);
  }

  /** Applies a binary operator to any number of operands, from the right. */
  Value chain(Type type, Value[] operands) {
    Value result = operands[operands.length - 1];
    for (int i = operands.length - 2; i >= 0; i--) {
      result = apply(type, operands[i], result);
    }
    return result;
  }
}
