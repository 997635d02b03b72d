package dev.tdlens.compiler.isel.matcher;

import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.record.Def;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Where one entry's match leaves what its result needs, as {@code llvm-tblgen} counts it. */
final class Slots {
  /** A value that must be in a physical register when the instruction runs. */
  record PhysicalInput(Def register, int slot) {}

  /** A complex pattern, and the slot of the value that it is to take apart. */
  record ComplexUse(PatternNode node, int slot) {}

  /** By name, or by scoped name. */
  final Map<Object, Integer> named = new HashMap<>();

  /** The first slot of what a complex pattern yields for a name. */
  final Map<String, Integer> yielded = new HashMap<>();

  final List<Integer> chained = new ArrayList<>();
  final List<PhysicalInput> physicalInputs = new ArrayList<>();
  final List<ComplexUse> complexUses = new ArrayList<>();
  private int count;

  int next() {
    return count;
  }

  /** Sets some slots aside and returns the first. */
  int take(int how) {
    count += how;
    return count - how;
  }

  int of(Object name) {
    return named.getOrDefault(name, 0);
  }
}
