package dev.tdlens.compiler.isel.pattern.tree;

import dev.tdlens.compiler.machine.Transform;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What fragments have attached to a node. Most nodes share {@link #NONE}. */
public record Annotations(
    List<PredicateCall> predicates, List<ScopedName> scopedNames, @Nullable Transform transform) {
  public static final Annotations NONE = new Annotations(List.of(), List.of(), null);

  public Annotations withPredicates(List<PredicateCall> more) {
    return more.isEmpty() ? this : new Annotations(join(predicates, more), scopedNames, transform);
  }

  public Annotations withoutPredicates() {
    return predicates.isEmpty() ? this : of(List.of(), scopedNames, transform);
  }

  public Annotations withScopedName(ScopedName name) {
    return new Annotations(predicates, join(scopedNames, List.of(name)), transform);
  }

  public Annotations withTransform(@Nullable Transform replacement) {
    return of(predicates, scopedNames, replacement);
  }

  private static Annotations of(
      List<PredicateCall> predicates, List<ScopedName> names, @Nullable Transform transform) {
    boolean none = predicates.isEmpty() && names.isEmpty() && transform == null;
    return none ? NONE : new Annotations(predicates, names, transform);
  }

  private static <T> List<T> join(List<T> first, List<T> second) {
    if (first.isEmpty()) {
      return second;
    }
    List<T> both = new ArrayList<>(first);
    both.addAll(second);
    return List.copyOf(both);
  }
}
