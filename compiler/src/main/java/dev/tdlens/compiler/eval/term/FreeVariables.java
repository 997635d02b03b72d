package dev.tdlens.compiler.eval.term;

import dev.tdlens.compiler.record.BitsValue;
import dev.tdlens.compiler.record.DagValue;
import dev.tdlens.compiler.record.FailedValue;
import dev.tdlens.compiler.record.ListValue;
import dev.tdlens.compiler.record.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Finds the variables of a value that no operator inside it binds. */
public final class FreeVariables {
  private final long mask;
  private final Predicate<Variable> wanted;
  private final List<Variable> bound;
  private final Set<Value> searched = Collections.newSetFromMap(new IdentityHashMap<>());

  private FreeVariables(long mask, Predicate<Variable> wanted, List<Variable> bound) {
    this.mask = mask;
    this.wanted = wanted;
    this.bound = bound;
  }

  /** Whether a value still waits for any variable or generated name, or has a failed part. */
  static boolean anyIn(Value value) {
    if ((value.pending & (Pending.GENERATED_NAME | FailedValue.MARK)) != 0) {
      return true;
    }
    if ((value.pending & (Pending.BINDER | Pending.NEXT)) == 0) {
      return (value.pending & Pending.VARIABLES) != 0;
    }
    return new FreeVariables(Pending.VARIABLES, variable -> true, List.of()).search(value);
  }

  public static boolean mentions(Value value, Variable variable) {
    long mask = variable.pending & Pending.VARIABLES;
    return (value.pending & mask) != 0
        && new FreeVariables(mask, variable::is, List.of()).search(value);
  }

  private boolean search(Value value) {
    if ((value.pending & mask) == 0 || !searched.add(value)) {
      return false;
    }
    if (value instanceof Variable variable) {
      return wanted.test(variable) && bound.stream().noneMatch(variable::is);
    }
    if (value instanceof Call call) {
      return call.operator().binds()
          ? searchBinder(call.parts(), call.operator())
          : searchAll(call.liveOperands());
    }
    if (value instanceof DagValue dag) {
      return search(dag.operator()) || searchAll(dag.arguments());
    }
    if (value instanceof ListValue list) {
      return searchAll(list.toArray());
    }
    return searchAll(value instanceof BitsValue bits ? bits.toArray() : ((Term) value).parts());
  }

  private boolean searchAll(Value[] values) {
    for (Value value : values) {
      if (search(value)) {
        return true;
      }
    }
    return false;
  }

  private boolean searchBinder(Value[] operands, Operator operator) {
    List<Variable> inner = new ArrayList<>(bound);
    int body = operands.length - 1;
    for (int i = 0; i < body; i++) {
      if (operator.declaresAt(i)) {
        inner.add((Variable) operands[i]);
      } else if (search(operands[i])) {
        return true;
      }
    }
    return new FreeVariables(mask, wanted, inner).search(operands[body]);
  }
}
