package dev.tdlens.compiler.eval.bind;

import dev.tdlens.compiler.eval.expand.ClassDef;
import dev.tdlens.compiler.eval.expand.Draft;
import dev.tdlens.compiler.eval.expand.Environment;
import dev.tdlens.compiler.eval.expand.Signature;
import dev.tdlens.compiler.eval.problem.Codes;
import dev.tdlens.compiler.eval.problem.Failure;
import dev.tdlens.compiler.eval.problem.Problem;
import dev.tdlens.compiler.eval.term.Call;
import dev.tdlens.compiler.eval.term.Context;
import dev.tdlens.compiler.eval.term.Conversions;
import dev.tdlens.compiler.eval.term.Instance;
import dev.tdlens.compiler.eval.term.Operator;
import dev.tdlens.compiler.eval.term.Variable;
import dev.tdlens.compiler.record.FailedValue;
import dev.tdlens.compiler.record.IntValue;
import dev.tdlens.compiler.record.StringValue;
import dev.tdlens.compiler.record.Type;
import dev.tdlens.compiler.record.UnsetValue;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.grammar.syntax.ClassRef;
import dev.tdlens.grammar.syntax.Expr;
import dev.tdlens.grammar.syntax.Identifier;
import dev.tdlens.grammar.text.Span;
import org.jspecify.annotations.Nullable;

/** Turns the expressions of one place into values, folding all that can be folded at once. */
final class ExprBinder {
  /** What an identifier means when no local name matches. */
  enum Bare {
    /** A def or global variable. */
    GLOBAL,
    /** Its own text, as in a def's name and to the right of a paste. */
    TEXT
  }

  final Environment environment;
  final Scope scope;
  final @Nullable Draft record;
  private final Context context;

  ExprBinder(Environment environment, Scope scope, @Nullable Draft record) {
    this.environment = environment;
    this.scope = scope;
    this.record = record;
    this.context = new Context(environment, record);
  }

  /** The binder for the operand in which an operator's variable is in sight. */
  ExprBinder with(Variable variable) {
    return new ExprBinder(environment, scope.operand(variable), record);
  }

  Value bind(Expr expr) {
    return bind(expr, null, Bare.GLOBAL);
  }

  /** The expected type gives empty lists their element type; the caller does the conversion. */
  Value bind(Expr expr, @Nullable Type expected) {
    return bind(expr, expected, Bare.GLOBAL);
  }

  Value bind(Expr expr, @Nullable Type expected, Bare bare) {
    Value value = dispatch(expr, expected, bare);
    if (value == FailedValue.FAILED) {
      throw Failure.silent();
    }
    return value;
  }

  /** As {@link #bind}, but an error is reported here and costs only this value. */
  Value bindOrFail(Expr expr, @Nullable Type expected) {
    try {
      return bind(expr, expected);
    } catch (Failure failure) {
      environment.report(failure);
      return FailedValue.FAILED;
    }
  }

  private Value dispatch(Expr expr, @Nullable Type expected, Bare bare) {
    if (expr instanceof Expr.Name name) {
      return lookUp(name.name(), bare);
    } else if (expr instanceof Expr.IntLiteral number) {
      return IntValue.of(number.value());
    } else if (expr instanceof Expr.StringLiteral text) {
      return new StringValue(text.value(), text.code());
    } else if (expr instanceof Expr.Dag dag) {
      return Aggregates.dag(dag, this);
    } else if (expr instanceof Expr.ListLiteral list) {
      return Aggregates.list(list, expected, this);
    } else if (expr instanceof Expr.BinaryLiteral bits) {
      return Conversions.toBits(bits.value(), bits.width());
    } else if (expr instanceof Expr.BoolLiteral truth) {
      return IntValue.of(truth.value() ? 1 : 0);
    } else if (expr instanceof Expr.Bang bang) {
      return OperatorBinder.bind(bang, expected, this);
    } else if (expr instanceof Expr.Instance instance) {
      return instance(instance.of());
    } else if (expr instanceof Expr.BitsLiteral bits) {
      return Aggregates.bits(bits, this);
    } else if (expr instanceof Expr.FieldAccess access) {
      return Suffixes.field(bind(access.base(), expected, bare), access, this);
    } else if (expr instanceof Expr.BitSlice slice) {
      return Suffixes.bits(bind(slice.base(), expected, bare), slice, this);
    } else if (expr instanceof Expr.ListSlice slice) {
      return Suffixes.elements(bind(slice.base(), expected, bare), slice, this);
    } else if (expr instanceof Expr.Paste paste) {
      return paste(paste, expected, bare);
    }
    return UnsetValue.UNSET;
  }

  private Value lookUp(Identifier name, Bare bare) {
    Value value = scope.find(name.text(), environment);
    if (value != null) {
      return value;
    }
    if (bare == Bare.TEXT) {
      return StringValue.of(name.text());
    }
    value = environment.findGlobal(name.text());
    if (value != null) {
      return value;
    }
    if (record != null
        && record.name() instanceof StringValue own
        && own.value().equals(name.text())) {
      Type type = record.layout(environment).type();
      return Call.deferred(new Call.Site(Operator.CAST, type, type, name.span()), own);
    }
    throw Failure.unknown(
        name.span(),
        "There is no def or variable named '" + name.text() + "' at this point.",
        new Problem.Missing(Problem.Namespace.VALUE, name.text(), scope.names(environment)));
  }

  private Value instance(ClassRef reference) {
    ClassDef of = TypeLookup.classNamed(reference.name(), environment);
    Signature.Arguments arguments = ArgumentBinder.converted(reference, of.signature(), this);
    Instance.Site site =
        new Instance.Site(of.type(), arguments.positional(), arguments.named(), reference.span());
    return Instance.of(site, arguments.values().toArray(new Value[0]), environment);
  }

  private Value paste(Expr.Paste paste, @Nullable Type expected, Bare bare) {
    Value left = bind(paste.left(), expected, bare);
    Expr right = paste.right();
    if (left.type() instanceof Type.ListOf list) {
      return right == null
          ? left
          : call(Operator.LISTCONCAT, list, paste.span(), left, bind(right, expected));
    }
    Value head = text(left, paste.left().span());
    Value tail =
        right == null ? StringValue.EMPTY : text(bind(right, null, Bare.TEXT), right.span());
    return call(Operator.STRCONCAT, Type.STRING, paste.span(), head, tail);
  }

  private Value text(Value value, Span span) {
    if (value.type() == null) {
      throw Failure.at(span, Codes.TYPE_MISMATCH, "'?' cannot be pasted.");
    }
    return value.type() == Type.STRING ? value : call(Operator.CAST, Type.STRING, span, value);
  }

  /** Applies an operator that has no type argument of its own. */
  Value call(Operator operator, Type type, Span span, Value... operands) {
    return call(new Call.Site(operator, type, type, span), operands);
  }

  Value call(Call.Site site, Value... operands) {
    return Call.of(site, context, operands);
  }
}
