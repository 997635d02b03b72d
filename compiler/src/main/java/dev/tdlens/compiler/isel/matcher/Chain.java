package dev.tdlens.compiler.isel.matcher;

import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An immutable part of the matcher tree: a run of steps that ends in an entry or in a choice.
 * Factoring builds new chains around shared tails and changes none.
 */
sealed interface Chain {
  /** A step and what follows it. */
  final class Link implements Chain {
    final Step step;
    final Chain next;
    private final Chain end;

    Link(Step step, Chain next) {
      this.step = step;
      this.next = next;
      this.end = next.end();
    }

    @Override
    public Chain end() {
      return end;
    }
  }

  /** What follows an entry's final step. */
  record Accept(PatternEntry pattern) implements Chain {}

  /** Alternatives that are tried in order. */
  record Scope(List<Chain> alternatives) implements Chain {}

  /** Cases of which at most one applies. Each starts with the test that selects it. */
  record Switch(Step.Choice choice, List<Link> cases) implements Chain {}

  /** What the run of steps leads to. */
  default Chain end() {
    return this;
  }

  /** The first step, or null when this is not a link. */
  default @Nullable Step head() {
    return this instanceof Link link ? link.step : null;
  }

  static Chain of(List<Step> steps, Chain rest) {
    Chain chain = rest;
    for (int i = steps.size() - 1; i >= 0; i--) {
      chain = new Link(steps.get(i), chain);
    }
    return chain;
  }

  /** The steps that come before a later part of this chain. */
  default List<Step> stepsBefore(Chain part) {
    List<Step> steps = new ArrayList<>();
    for (Chain at = this; at != part && at instanceof Link link; at = link.next) {
      steps.add(link.step);
    }
    return steps;
  }

  /** This chain less one of its links. */
  default Chain without(Link link) {
    return of(stepsBefore(link), link.next);
  }

  /** The first test of a kind, if only tests and records come before it. */
  default @Nullable Link hoistable(Class<? extends Step> kind, boolean onChild) {
    for (Chain at = this;
        at instanceof Link link
            && (link.step instanceof CheckStep || link.step instanceof Step.Save);
        at = link.next) {
      if (link.step.getClass() == kind && link.step.isOnChild() == onChild) {
        return link;
      }
    }
    return null;
  }
}
