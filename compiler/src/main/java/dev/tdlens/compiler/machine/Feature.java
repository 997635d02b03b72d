package dev.tdlens.compiler.machine;

import dev.tdlens.compiler.record.Def;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * A {@code SubtargetFeature}.
 *
 * @param name its name after {@code -mattr}
 * @param field the subtarget's member that it sets
 * @param value what it sets that to
 * @param implied the defs of the features that it turns on, directly or not, its own included
 */
public record Feature(Def def, String name, String field, String value, Set<Def> implied) {
  static Feature read(Def def) {
    Set<Def> implied = new LinkedHashSet<>();
    Deque<Def> pending = new ArrayDeque<>(Set.of(def));
    while (!pending.isEmpty()) {
      Def next = pending.remove();
      if (implied.add(next)) {
        pending.addAll(next.defs("Implies"));
      }
    }
    return new Feature(
        def,
        def.string("Name"),
        def.string(def.find("FieldName") != null ? "FieldName" : "Attribute"),
        def.string("Value"),
        Collections.unmodifiableSet(implied));
  }

  @Override
  public int hashCode() {
    return def.hashCode();
  }
}
