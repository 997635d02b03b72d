package dev.tdlens.compiler.cpp.value;

import static dev.tdlens.compiler.cpp.value.CppValue.Opaque.UNKNOWN;

import dev.tdlens.compiler.logic.Condition;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** A value that is one of several, as in {@code is64Bit() ? MVT::i64 : MVT::i32}. */
public record Choice(List<Case> cases) implements CppValue {
  private static final int MAX_CASES = 64;

  /** Alternatives that unreadable code chooses among tell little, and multiply quickly. */
  private static final int MAX_BLIND_CASES = 4;

  /** One alternative, which is no choice itself. No two of a choice hold together. */
  public record Case(Condition when, CppValue value) {}

  /** The alternatives of any value. */
  public static List<Case> casesOf(CppValue value) {
    return value instanceof Choice choice ? choice.cases : List.of(new Case(Condition.TRUE, value));
  }

  public static CppValue of(Condition condition, CppValue yes, CppValue no) {
    if (condition.isConstant()) {
      return condition.isTrue() ? yes : no;
    } else if (yes instanceof Int a && no instanceof Int b && blends(a, b)) {
      return a.where(condition, b);
    }
    List<Case> cases = new ArrayList<>();
    add(cases, condition, yes);
    add(cases, condition.not(), no);
    return of(cases);
  }

  /** Constants stay apart, since more operators apply to them. */
  private static boolean blends(Int a, Int b) {
    return a.width() == b.width()
        && a.isSigned() == b.isSigned()
        && (a.width() == 1 || !a.isConstant() || !b.isConstant());
  }

  /** Applies a function to each alternative that is possible under a condition. */
  public static CppValue map(CppValue value, Condition within, UnaryOperator<CppValue> function) {
    if (!(value instanceof Choice choice)) {
      return function.apply(value);
    }
    List<Case> cases = new ArrayList<>();
    for (Case each : choice.cases) {
      if (!each.when.and(within).isFalse()) {
        add(cases, each.when, function.apply(each.value));
      }
    }
    return of(cases);
  }

  private static void add(List<Case> cases, Condition condition, CppValue value) {
    for (Case added : casesOf(value)) {
      Condition when = condition.and(added.when);
      int same = 0;
      while (same < cases.size() && !cases.get(same).value.equals(added.value)) {
        same++;
      }
      if (same < cases.size()) {
        cases.set(same, new Case(cases.get(same).when.or(when), added.value));
      } else if (!when.isFalse()) {
        cases.add(new Case(when, added.value));
      }
    }
  }

  private static boolean isUnwieldy(List<Case> cases) {
    int blind = 0;
    for (Case each : cases) {
      blind += each.when.isGrounded() ? 0 : 1;
    }
    return cases.size() > MAX_CASES || blind > MAX_BLIND_CASES;
  }

  private static CppValue of(List<Case> cases) {
    if (cases.size() == 1) {
      return cases.get(0).value;
    }
    Condition truth = Condition.FALSE;
    for (Case each : cases) {
      if (!(each.value instanceof Int bool && bool.width() == 1)) {
        return isUnwieldy(cases) ? UNKNOWN : new Choice(List.copyOf(cases));
      }
      truth = truth.or(each.when.and(bool.bit(0)));
    }
    return cases.isEmpty() ? UNKNOWN : Int.bool(truth);
  }
}
