package dev.tdlens.compiler.isel.matcher;

import dev.tdlens.compiler.machine.NodePredicate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The numbers by which a table calls into generated C++. Predicates and complex patterns are ranked
 * by use, since the first eight of each kind have shorter opcodes; transforms go by first use.
 */
final class CallNumbers {
  private enum Pool {
    SUBTARGET,
    PREDICATE,
    PREDICATE_WITH_OPERANDS,
    COMPLEX,
    TRANSFORM
  }

  private record Key(Pool pool, Object code) {}

  private final Map<Key, Integer> numbers = new HashMap<>();

  CallNumbers(List<Step> table) {
    Map<Key, Integer> uses = new LinkedHashMap<>();
    for (Step step : table) {
      Key key = keyOf(step);
      if (key != null) {
        uses.merge(key, key.pool == Pool.TRANSFORM ? 0 : 1, Integer::sum);
      }
    }
    List<Map.Entry<Key, Integer>> ranked = new ArrayList<>(uses.entrySet());
    ranked.sort(Collections.reverseOrder(Map.Entry.comparingByValue()));
    Map<Pool, Integer> taken = new EnumMap<>(Pool.class);
    for (Map.Entry<Key, Integer> use : ranked) {
      numbers.put(use.getKey(), taken.merge(use.getKey().pool, 1, Integer::sum) - 1);
    }
  }

  int of(Step step) {
    return Objects.requireNonNull(numbers.get(keyOf(step)));
  }

  /** Node predicates with the same code share one number. */
  private static @Nullable Key keyOf(Step step) {
    if (step instanceof CheckStep.Requirement needs) {
      return new Key(Pool.SUBTARGET, needs.code());
    } else if (step instanceof CheckStep.Satisfies test) {
      NodePredicate predicate = test.predicate();
      Pool pool = predicate.operands() == null ? Pool.PREDICATE : Pool.PREDICATE_WITH_OPERANDS;
      return new Key(pool, predicate.codeKey());
    } else if (step instanceof Step.TakeApart complex) {
      return new Key(Pool.COMPLEX, complex.pattern());
    }
    return step instanceof BuildStep.ApplyTransform call
        ? new Key(Pool.TRANSFORM, call.transform())
        : null;
  }
}
