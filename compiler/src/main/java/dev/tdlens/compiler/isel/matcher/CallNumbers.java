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
    return switch (step.op()) {
      case CHECK_SUBTARGET -> new Key(Pool.SUBTARGET, step.subject(Step.Requirement.class).code());
      case CHECK_PREDICATE -> {
        NodePredicate predicate = step.subject(NodePredicate.class);
        Pool pool = predicate.operands() == null ? Pool.PREDICATE : Pool.PREDICATE_WITH_OPERANDS;
        yield new Key(pool, predicate.codeKey());
      }
      case CHECK_COMPLEX -> new Key(Pool.COMPLEX, step.subject(Object.class));
      case TRANSFORM -> new Key(Pool.TRANSFORM, step.subject(Object.class));
      default -> null;
    };
  }
}
