package dev.tdlens.compiler.dag;

import java.util.AbstractList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One place where a value is read: an operand of a node, or a result of the whole DAG. The uses of
 * a node's values form a linked list, so that one joins or leaves it in constant time.
 */
final class Use {
  /** Null for a result of the whole DAG. */
  final @Nullable Node user;

  @Nullable Use next;
  private @Nullable Use previous;
  private Edge value;

  Use(@Nullable Node user, Edge value) {
    this.user = user;
    this.value = value;
    join();
  }

  /** The values of some uses, as a view. */
  static List<Edge> valuesOf(List<Use> uses) {
    return new AbstractList<>() {
      @Override
      public Edge get(int index) {
        return uses.get(index).value;
      }

      @Override
      public int size() {
        return uses.size();
      }
    };
  }

  Edge value() {
    return value;
  }

  void pointAt(Edge other) {
    leave();
    value = other;
    join();
    if (user != null) {
      user.rankAtLeast(other.node().rank());
    }
  }

  private void join() {
    Node used = value.node();
    previous = null;
    next = used.firstUse;
    if (next != null) {
      next.previous = this;
    }
    used.firstUse = this;
    used.count(value.result(), 1);
  }

  /** Takes it off its list. It still tells which value it read. */
  void leave() {
    Node used = value.node();
    if (previous == null) {
      used.firstUse = next;
    } else {
      previous.next = next;
    }
    if (next != null) {
      next.previous = previous;
    }
    used.count(value.result(), -1);
    if (used.firstUse == null) {
      used.dag().mayBeDead(used);
    }
  }
}
