package dev.tdlens.compiler.eval.operator;

import dev.tdlens.compiler.eval.problem.Codes;
import dev.tdlens.compiler.eval.problem.Failure;
import dev.tdlens.compiler.eval.term.Call;
import dev.tdlens.compiler.eval.term.Context;
import dev.tdlens.compiler.eval.term.Operator;
import dev.tdlens.compiler.eval.term.Sizes;
import dev.tdlens.compiler.eval.term.Types;
import dev.tdlens.compiler.record.DagValue;
import dev.tdlens.compiler.record.DagValue.Label;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.IntValue;
import dev.tdlens.compiler.record.ListValue;
import dev.tdlens.compiler.record.StringValue;
import dev.tdlens.compiler.record.Type;
import dev.tdlens.compiler.record.UnsetValue;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.compiler.release.LanguageTrait;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The operators that take dags apart and put them together. Arguments keep their places. */
final class DagOperators {
  private DagOperators() {}

  static @Nullable Value fold(Call.Site site, Value[] operands, Context context) {
    if (site.operator() == Operator.DAG) {
      return build(site, operands[0], operands[1], operands[2], context);
    }
    if (!(operands[0] instanceof DagValue dag)) {
      return null;
    }
    return switch (site.operator()) {
      case CON -> operands[1] instanceof DagValue more ? concat(site, dag, more, context) : null;
      case GETDAGOP -> operator(site, dag, context);
      case GETDAGOPNAME -> nameOrUnset(dag.name());
      case SETDAGOP -> operands[1] instanceof Def operator ? withHead(dag, operator, null) : null;
      case SETDAGOPNAME ->
          operands[1] instanceof StringValue name
              ? withHead(dag, dag.operator(), name.value())
              : null;
      default -> onArgument(site, dag, operands, context);
    };
  }

  private static @Nullable Value onArgument(
      Call.Site site, DagValue dag, Value[] operands, Context context) {
    if (!(operands[1] instanceof IntValue || operands[1] instanceof StringValue)) {
      return null;
    }
    int index = indexOf(site, dag, operands[1], context);
    if (site.operator() == Operator.GETDAGNAME) {
      return nameOrUnset(dag.argumentName(index));
    }
    if (site.operator() == Operator.GETDAGARG) {
      Type type = dag.argument(index).type();
      boolean fits = type == null || Types.converts(type, site.type(), context.world());
      return fits ? dag.argument(index) : UnsetValue.UNSET;
    }
    context.world().spend(dag.size());
    Value[] arguments = dag.arguments();
    Label[] labels = dag.labels();
    if (site.operator() == Operator.SETDAGARG) {
      arguments[index] = operands[2];
    } else {
      String name = operands[2] instanceof StringValue text ? text.value() : null;
      labels[index] = new Label(name, labels[index].span());
    }
    return Sizes.checked(new DagValue(dag.operator(), dag.head(), arguments, labels));
  }

  private static int indexOf(Call.Site site, DagValue dag, Value key, Context context) {
    if (key instanceof IntValue index && index.value() >= 0 && index.value() < dag.size()) {
      return (int) index.value();
    }
    if (key instanceof StringValue name) {
      for (int i = 0; i < dag.size(); i++) {
        if (name.value().equals(dag.argumentName(i))) {
          return i;
        }
      }
    }
    throw context.refuse(
        site, site.operator() + " finds no argument " + key + " in " + Failure.quote(dag) + ".");
  }

  private static Value nameOrUnset(@Nullable String name) {
    return name == null ? UnsetValue.UNSET : StringValue.of(name);
  }

  private static Value withHead(DagValue dag, Value operator, @Nullable String name) {
    return new DagValue(operator, new Label(name, dag.span()), dag.arguments(), dag.labels());
  }

  private static Value operator(Call.Site site, DagValue dag, Context context) {
    Failure.ifTainted(dag.operator());
    Type type = dag.operator().type();
    if (type == null || !Types.isA(type, site.type(), context.world())) {
      String message =
          "!getdagop expects "
              + site.type()
              + ", but the operator is "
              + Failure.describe(dag.operator())
              + ".";
      throw context.failure(site.span(), Codes.TYPE_MISMATCH, message, null);
    }
    return dag.operator();
  }

  private static @Nullable Value concat(Call.Site site, DagValue a, DagValue b, Context context) {
    Value first = a.operator();
    Value second = b.operator();
    if (!isDefOrUnset(first) || !isDefOrUnset(second)) {
      return null;
    }
    if (first instanceof Def && second instanceof Def && first != second) {
      throw context.refuse(
          site,
          "!con joins dags with one operator, but these have " + first + " and " + second + ".");
    }
    Value[] arguments = Sizes.newList((long) a.size() + b.size(), context);
    System.arraycopy(a.arguments(), 0, arguments, 0, a.size());
    System.arraycopy(b.arguments(), 0, arguments, a.size(), b.size());
    Label[] labels = Arrays.copyOf(a.labels(), arguments.length);
    System.arraycopy(b.labels(), 0, labels, a.size(), b.size());
    String name = a.name() != null ? a.name() : b.name();
    Label head =
        new Label(
            context.has(LanguageTrait.CONCATENATED_OPERATOR_NAMES) ? name : null, site.span());
    return Sizes.checked(
        new DagValue(first instanceof Def ? first : second, head, arguments, labels));
  }

  private static boolean isDefOrUnset(Value value) {
    return value instanceof Def || value == UnsetValue.UNSET;
  }

  /** Either list may be {@code ?}, and then counts as a list of {@code ?}. */
  private static @Nullable Value build(
      Call.Site site, Value operator, Value children, Value names, Context context) {
    int size = sharedLength(children, names);
    if (size < 0) {
      return null;
    }
    Value[] arguments = Sizes.newList(size, context);
    Label[] labels = new Label[size];
    Label unnamed = new Label(null, site.span());
    for (int i = 0; i < size; i++) {
      arguments[i] = children instanceof ListValue list ? list.get(i) : UnsetValue.UNSET;
      Value name = names instanceof ListValue list ? list.get(i) : UnsetValue.UNSET;
      if (name instanceof StringValue text) {
        labels[i] = new Label(text.value(), site.span());
      } else if (name == UnsetValue.UNSET) {
        labels[i] = unnamed;
      } else {
        return null;
      }
    }
    return Sizes.checked(new DagValue(operator, unnamed, arguments, labels));
  }

  private static int sharedLength(Value first, Value second) {
    if (first instanceof ListValue a) {
      boolean agree =
          second == UnsetValue.UNSET || (second instanceof ListValue b && a.size() == b.size());
      return agree ? a.size() : -1;
    }
    return first == UnsetValue.UNSET && second instanceof ListValue b ? b.size() : -1;
  }
}
