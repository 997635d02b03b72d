package dev.tdlens.compiler.isel.matcher;

import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.isel.matcher.Chain.Link;
import dev.tdlens.compiler.isel.matcher.Chain.Scope;
import dev.tdlens.compiler.isel.matcher.Chain.Switch;
import dev.tdlens.compiler.machine.type.TypeSet;
import dev.tdlens.compiler.machine.type.TypeSystem;
import dev.tdlens.compiler.machine.type.ValueType;
import dev.tdlens.compiler.release.LlvmRelease;
import dev.tdlens.compiler.release.MatcherTrait;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Shares the common first steps of ordered alternatives, and turns alternatives that differ only in
 * an opcode or a type into a switch. The result is the tree of LLVM's {@code FactorNodes}, which is
 * greedy and depends on order.
 */
final class Factoring {
  private final Monitor monitor;
  private final StepRelations relations;
  private final boolean refactors;

  Factoring(TypeSystem types, LlvmRelease encoding, Monitor monitor) {
    relations = new StepRelations(types, encoding);
    refactors = !encoding.has(MatcherTrait.SINGLE_FACTORING);
    this.monitor = monitor;
  }

  /** Factors one or more alternatives. A prefix that all of them share costs no recursion. */
  Chain factor(List<Chain> alternatives) {
    List<Step> prefix = new ArrayList<>();
    List<Chain> rest = alternatives;
    while (true) {
      monitor.checkCancelled();
      List<List<Chain>> groups = group(flatten(rest));
      List<Chain> first = groups.get(0);
      if (groups.size() > 1 || !sharesStep(first)) {
        return Chain.of(prefix, choose(groups));
      }
      prefix.add(((Link) first.get(0)).step);
      rest = tails(first);
    }
  }

  /** Of entries that are equal to their last step, only the first is kept. */
  private static boolean sharesStep(List<Chain> group) {
    return group.size() > 1 && !(group.get(0).head() instanceof BuildStep.Final);
  }

  private static List<Chain> tails(List<Chain> group) {
    List<Chain> tails = new ArrayList<>(group.size());
    for (Chain member : group) {
      tails.add(((Link) member).next);
    }
    return tails;
  }

  private List<Chain> flatten(List<Chain> alternatives) {
    List<Chain> flat = new ArrayList<>(alternatives.size());
    for (Chain alternative : alternatives) {
      splice(refactors ? factorAgain(alternative) : alternative, flat);
    }
    return flat;
  }

  private Chain factorAgain(Chain chain) {
    return chain.end() instanceof Scope scope
        ? Chain.of(chain.stepsBefore(scope), factor(scope.alternatives()))
        : chain;
  }

  private static void splice(Chain chain, List<Chain> into) {
    if (chain instanceof Scope scope) {
      into.addAll(scope.alternatives());
    } else {
      into.add(chain);
    }
  }

  /** Splits the alternatives, which it uses up, into groups that start with the same step. */
  private List<List<Chain>> group(List<Chain> pending) {
    List<List<Chain>> byKey = groupByKey(pending);
    if (byKey != null) {
      return byKey;
    }
    List<List<Chain>> groups = new ArrayList<>();
    int start = 0;
    while (start < pending.size()) {
      List<Chain> group = new ArrayList<>();
      group.add(pending.get(start));
      start = gather(group, pending, start + 1);
      groups.add(group);
    }
    return groups;
  }

  /**
   * The same groups in linear time, where every alternative starts by comparing one thing with a
   * constant: the opcodes at the table's root, or the IDs of thousands of intrinsics. Else null.
   */
  private static @Nullable List<List<Chain>> groupByKey(List<Chain> alternatives) {
    Step first = alternatives.get(0).head();
    if (!(first instanceof CheckStep.HasOpcode || first instanceof CheckStep.IsInteger)) {
      return null;
    }
    Map<Object, List<Chain>> groups = new LinkedHashMap<>();
    for (Chain alternative : alternatives) {
      Step head = alternative.head();
      if (head == null || head.getClass() != first.getClass() || head.child() != first.child()) {
        return null;
      }
      Object key =
          head instanceof CheckStep.HasOpcode test
              ? test.operator().opcode()
              : ((CheckStep.IsInteger) head).value();
      groups.computeIfAbsent(key, absent -> new ArrayList<>()).add(alternative);
    }
    return new ArrayList<>(groups.values());
  }

  /**
   * Moves later alternatives into a group for as long as they pass only ones that they exclude.
   * Returns where the alternatives that remain now start.
   */
  private int gather(List<Chain> group, List<Chain> pending, int start) {
    Step leader = group.get(0).head();
    if (leader == null) {
      return start;
    }
    List<Chain> passed = new ArrayList<>();
    int next = start;
    for (; next < pending.size(); next++) {
      Link candidate = comparable(pending.get(next), leader);
      if (candidate == null) {
        break;
      }
      (StepRelations.same(leader, candidate.step) ? group : passed).add(candidate);
    }
    for (int i = passed.size() - 1; i >= 0; i--) {
      pending.set(--next, passed.get(i));
    }
    return next;
  }

  /** The chain, led by a step that equals or excludes the leader; null if it cannot be. */
  private @Nullable Link comparable(Chain chain, Step leader) {
    if (!(chain instanceof Link link)) {
      return null;
    }
    if (decides(leader, link.step)) {
      return link;
    }
    Link test =
        leader instanceof CheckStep ? link.hoistable(leader.getClass(), leader.isOnChild()) : null;
    return test != null && decides(leader, test.step)
        ? new Link(test.step, link.without(test))
        : null;
  }

  private boolean decides(Step leader, Step other) {
    return StepRelations.same(leader, other) || relations.exclusive(leader, other);
  }

  private Chain choose(List<List<Chain>> groups) {
    List<Chain> options = new ArrayList<>(groups.size());
    for (List<Chain> group : groups) {
      Chain leader = group.get(0);
      options.add(
          sharesStep(group) ? new Link(((Link) leader).step, factor(tails(group))) : leader);
    }
    if (options.size() == 1) {
      return options.get(0);
    }
    Chain choice = switchOnOpcode(options);
    if (choice == null) {
      choice = switchOnType(options);
    }
    return choice == null ? new Scope(options) : choice;
  }

  private static @Nullable Chain switchOnOpcode(List<Chain> options) {
    List<Link> cases = new ArrayList<>();
    for (Chain option : options) {
      if (!(option instanceof Link link && link.step instanceof CheckStep.HasOpcode)) {
        return null;
      }
      cases.add(link);
    }
    return new Switch(Step.Choice.OPCODE, cases);
  }

  private @Nullable Chain switchOnType(List<Chain> options) {
    Map<TypeSet, List<Chain>> byType = new LinkedHashMap<>();
    for (Chain option : options) {
      Link test = option.hoistable(CheckStep.HasType.class, false);
      if (test == null) {
        return null;
      }
      CheckStep.HasType check = (CheckStep.HasType) test.step;
      ValueType type = check.type().single();
      if (type == null || check.result() != 0 || StepRelations.isPointer(type)) {
        return null;
      }
      byType.computeIfAbsent(check.type(), absent -> new ArrayList<>()).add(option.without(test));
    }
    List<Link> cases = new ArrayList<>();
    byType.forEach(
        (type, bodies) ->
            cases.add(new Link(new CheckStep.HasType(Step.SELF, 0, type), merge(bodies))));
    return cases.size() == 1 ? cases.get(0) : new Switch(Step.Choice.TYPE, cases);
  }

  /** One case's bodies as one. If the first is a scope, the others join its alternatives. */
  private Chain merge(List<Chain> bodies) {
    List<Chain> alternatives = new ArrayList<>();
    splice(bodies.get(0), alternatives);
    alternatives.addAll(bodies.subList(1, bodies.size()));
    return alternatives.size() == 1 ? alternatives.get(0) : factor(alternatives);
  }
}
