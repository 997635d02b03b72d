package dev.tdlens.compiler.logic;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One {@link Condition#choose}, worked out atom by atom. */
final class Combination {
  private static final int MAX_STEPS = 8_000;

  /**
   * A choice with its result.
   *
   * @param steps what it cost, if it was asked for from outside
   */
  record Step(Condition test, Condition yes, Condition no, Condition result, int steps) {
    boolean answers(Condition otherTest, Condition otherYes, Condition otherNo) {
      return test == otherTest && yes == otherYes && no == otherNo;
    }
  }

  private @Nullable Step[] done = new Step[8];
  private int steps;

  private Combination() {}

  /** A result that is remembered costs what it did at first, so that no outcome rests on that. */
  static Condition of(Logic logic, Condition test, Condition yes, Condition no) {
    int slot = Condition.mix(test, yes, no) & (logic.recent.length - 1);
    Step known = logic.recent[slot];
    if (known != null && known.answers(test, yes, no)) {
      Logic.spend(known.steps);
      return known.result;
    }
    Combination work = new Combination();
    try {
      Condition result = work.choose(test, yes, no);
      logic.recent[slot] = new Step(test, yes, no, result, work.steps);
      return result;
    } catch (TooComplexException e) {
      return logic.fresh();
    } finally {
      Logic.spend(work.steps);
    }
  }

  /** The result where no atom need be looked at. */
  static @Nullable Condition shortcut(Condition test, Condition yes, Condition no) {
    if (test.isTrue() || yes == no) {
      return yes;
    } else if (test.isFalse()) {
      return no;
    }
    return (yes.isTrue() || yes == test) && (no.isFalse() || no == test) ? test : null;
  }

  private Condition choose(Condition test, Condition yes, Condition no) {
    Condition simple = shortcut(test, yes, no);
    if (simple != null) {
      return simple;
    }
    Step known = done[slotOf(test, yes, no)];
    if (known != null) {
      return known.result;
    } else if (steps > MAX_STEPS) {
      throw new TooComplexException();
    }
    Proposition top = no.earlier(yes.earlier(Objects.requireNonNull(test.atom)));
    Condition result =
        top.node(
            choose(test.given(top, true), yes.given(top, true), no.given(top, true)),
            choose(test.given(top, false), yes.given(top, false), no.given(top, false)));
    remember(new Step(test, yes, no, result, 0));
    return result;
  }

  private void remember(Step step) {
    if (++steps * 2 > done.length) {
      @Nullable Step[] old = done;
      done = new Step[old.length * 4];
      for (Step earlier : old) {
        if (earlier != null) {
          done[slotOf(earlier.test, earlier.yes, earlier.no)] = earlier;
        }
      }
    }
    done[slotOf(step.test, step.yes, step.no)] = step;
  }

  private int slotOf(Condition test, Condition yes, Condition no) {
    int mask = done.length - 1;
    int at = Condition.mix(test, yes, no) & mask;
    for (Step there = done[at]; there != null && !there.answers(test, yes, no); there = done[at]) {
      at = (at + 1) & mask;
    }
    return at;
  }
}
