package dev.tdlens.compiler.isel.matcher;

import dev.tdlens.compiler.machine.type.TypeSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The numbers by which a table asks for a type that depends on the hardware mode. Those that steps
 * test or emit are ranked by use, since the first has shorter opcodes. The result types of
 * instructions follow in table order.
 */
final class ModalTypes {
  private final Map<TypeSet, Integer> numbers = new HashMap<>();

  ModalTypes(List<Step> table) {
    Map<TypeSet, Integer> uses = new TreeMap<>(TypeSet::compareByMode);
    for (Step step : table) {
      TypeSet type = typeOf(step);
      if (type != null && type.single() == null) {
        uses.merge(type, 1, Integer::sum);
      }
    }
    List<TypeSet> ranked = new ArrayList<>(uses.keySet());
    UnstableSort.sort(ranked, Comparator.comparing(type -> -uses.getOrDefault(type, 0)));
    ranked.forEach(this::number);
    for (Step step : table) {
      if (step instanceof BuildStep.Machine node && node.shape().dependsOnMode()) {
        node.shape().types().forEach(this::number);
      }
    }
  }

  private static @Nullable TypeSet typeOf(Step step) {
    if (step instanceof CheckStep.HasType test) {
      return test.type();
    } else if (step instanceof CheckStep.NamesType test) {
      return test.type();
    } else if (step instanceof BuildStep.EmitInteger integer) {
      return integer.type();
    }
    return step instanceof BuildStep.EmitRegister register ? register.type() : null;
  }

  private void number(TypeSet type) {
    numbers.putIfAbsent(type, numbers.size());
  }

  int of(TypeSet type) {
    return Objects.requireNonNull(numbers.get(type));
  }
}
