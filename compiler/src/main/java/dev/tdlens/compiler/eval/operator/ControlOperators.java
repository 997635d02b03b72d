package dev.tdlens.compiler.eval.operator;

import dev.tdlens.compiler.eval.term.Bindings;
import dev.tdlens.compiler.eval.term.Call;
import dev.tdlens.compiler.eval.term.Context;
import dev.tdlens.compiler.eval.term.Conversions;
import dev.tdlens.compiler.eval.term.Operator;
import dev.tdlens.compiler.eval.term.Sizes;
import dev.tdlens.compiler.eval.term.Variable;
import dev.tdlens.compiler.record.DagValue;
import dev.tdlens.compiler.record.FailedValue;
import dev.tdlens.compiler.record.IntValue;
import dev.tdlens.compiler.record.ListValue;
import dev.tdlens.compiler.record.StringValue;
import dev.tdlens.compiler.record.Type;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.compiler.release.LanguageTrait;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The operators that choose and repeat. */
final class ControlOperators {
  private ControlOperators() {}

  /** An operand with one variable, to be worked out for many values. */
  private record Body(Variable variable, Value expression, Context context) {
    Value at(Value item) {
      return evaluate(expression, Bindings.NONE.with(variable, item), context);
    }
  }

  static @Nullable Value fold(Call.Site site, Value[] operands, Context context) {
    if (site.operator() == Operator.IF) {
      IntValue test = Conversions.toInt(operands[0]);
      return test == null ? null : operands[test.value() != 0 ? 1 : 2];
    }
    if (site.operator() == Operator.COND) {
      return choose(site, operands, context);
    }
    if (site.operator() == Operator.FOLDL) {
      return operands[1] instanceof ListValue list ? accumulate(list, operands, context) : null;
    }
    Body body = new Body((Variable) operands[0], operands[2], context);
    if (operands[1] instanceof ListValue list && site.type() instanceof Type.ListOf type) {
      return switch (site.operator()) {
        case FILTER -> filter(list, type, body);
        case SORT -> sort(list, type, body);
        default -> map(list, type, body);
      };
    }
    return operands[1] instanceof DagValue dag ? mapDag(dag, body) : null;
  }

  private static Value evaluate(Value expression, Bindings bindings, Context context) {
    context.world().spend(1);
    return bindings.into(context.world(), context.subject()).apply(expression);
  }

  private static @Nullable Value choose(Call.Site site, Value[] clauses, Context context) {
    for (int i = 0; i < clauses.length; i += 2) {
      IntValue test = Conversions.toInt(clauses[i]);
      if (test == null) {
        return null;
      }
      if (test.value() != 0) {
        return Conversions.convert(clauses[i + 1], site.type(), context.world());
      }
    }
    throw context.refuse(site, "No test of this !cond holds. End it with a 'true :' clause.");
  }

  private static Value accumulate(ListValue list, Value[] operands, Context context) {
    Value total = operands[0];
    for (int i = 0; i < list.size(); i++) {
      Bindings step =
          Bindings.NONE
              .with((Variable) operands[2], total)
              .with((Variable) operands[3], list.get(i));
      total = evaluate(operands[4], step, context);
    }
    return total;
  }

  private static Value map(ListValue list, Type.ListOf type, Body body) {
    Value[] results = Sizes.newList(list.size(), body.context());
    for (int i = 0; i < results.length; i++) {
      results[i] = body.at(list.get(i));
    }
    return Sizes.checked(new ListValue(type, results));
  }

  private static @Nullable Value filter(ListValue list, Type.ListOf type, Body body) {
    Value[] kept = new Value[list.size()];
    int count = 0;
    for (int i = 0; i < list.size(); i++) {
      Value test = body.at(list.get(i));
      IntValue keep = Conversions.toInt(test);
      if (keep == null) {
        return FailedValue.taints(test) ? FailedValue.FAILED : null;
      }
      if (keep.value() != 0) {
        kept[count++] = list.get(i);
      }
    }
    body.context().world().store(count);
    return new ListValue(type, Arrays.copyOf(kept, count));
  }

  /** Every key is worked out, even when the first shows that the sort must wait. */
  private static @Nullable Value sort(ListValue list, Type.ListOf type, Body body) {
    record Keyed(Value key, Value element) {}
    List<Keyed> keyed = new ArrayList<>();
    for (int i = 0; i < list.size(); i++) {
      keyed.add(new Keyed(body.at(list.get(i)), list.get(i)));
    }
    if (!keyed.stream().allMatch(each -> each.key() instanceof StringValue)
        && !keyed.stream().allMatch(each -> Conversions.toInt(each.key()) != null)) {
      boolean failed = keyed.stream().anyMatch(each -> FailedValue.taints(each.key()));
      return failed ? FailedValue.FAILED : null;
    }
    keyed.sort(Comparator.comparing(Keyed::key, NumberOperators::order));
    Value[] sorted = Sizes.newList(list.size(), body.context());
    Arrays.setAll(sorted, i -> keyed.get(i).element());
    return new ListValue(type, sorted);
  }

  /** Maps the operator and the leaves of a dag, at every depth. */
  private static Value mapDag(DagValue dag, Body body) {
    Value operator = body.at(dag.operator());
    boolean changed = !operator.equals(dag.operator());
    Value[] arguments = dag.arguments();
    for (int i = 0; i < arguments.length; i++) {
      Value argument = arguments[i];
      arguments[i] = argument instanceof DagValue inner ? mapDag(inner, body) : body.at(argument);
      changed |=
          argument instanceof DagValue ? arguments[i] != argument : !arguments[i].equals(argument);
    }
    if (!changed) {
      return dag;
    }
    boolean keepsName = body.context().has(LanguageTrait.OPERATOR_NAMES);
    DagValue.Label head = keepsName ? dag.head() : new DagValue.Label(null, dag.span());
    return Sizes.checked(new DagValue(operator, head, arguments, dag.labels()));
  }
}
