package dev.tdlens.compiler.isel.global;

import dev.tdlens.compiler.record.DagValue;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.ListValue;
import dev.tdlens.compiler.record.Value;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The values that a def gives a {@code PtrValueType}. SelectionDAG takes them for integers, so the
 * typed trees do not show it, but GlobalISel tells {@code p0} from {@code s64}.
 */
final class PointerCasts {
  /** Stands for the name of the source's root. */
  static final String ROOT = "";

  private final Map<String, Long> spaces = new HashMap<>();
  private final Set<Def> fragments = new HashSet<>();
  private boolean complete = true;

  PointerCasts(Def def) {
    if (def.find("PatternToMatch") instanceof DagValue source) {
      read(source, ROOT);
    } else if (def.find("Pattern") instanceof ListValue trees) {
      trees.elements().forEach(tree -> read(tree, null));
    }
  }

  /** The address space of a named value, if it is a pointer. */
  @Nullable Long spaceOf(@Nullable String name) {
    return name == null ? null : spaces.get(name);
  }

  /** False if a value without a name, or one inside a fragment, is a pointer too. */
  boolean isComplete() {
    return complete;
  }

  private void read(Value value, @Nullable String name) {
    if (value instanceof Def def) {
      note(def, name);
    } else if (value instanceof DagValue dag && dag.operator() instanceof Def operator) {
      boolean cast = operator.isA("ValueType") && dag.size() == 1;
      String inner = cast && name == null ? dag.argumentName(0) : name;
      note(operator, inner);
      for (int i = 0; i < dag.size(); i++) {
        boolean root = operator.isNamed("set") && (i == 0 || i == dag.size() - 1);
        read(dag.argument(i), root ? ROOT : cast ? inner : dag.argumentName(i));
      }
    }
  }

  private void note(Def def, @Nullable String name) {
    if (def.isA("PtrValueType")) {
      complete &= name != null;
      if (name != null) {
        spaces.put(name, def.integer("AddrSpace"));
      }
    } else if (def.isA("PatFrags") && fragments.add(def)) {
      complete &= def.list("Fragments").elements().stream().noneMatch(this::mentionsPointer);
    }
  }

  private boolean mentionsPointer(Value value) {
    if (value instanceof DagValue dag) {
      return mentionsPointer(dag.operator())
          || Arrays.stream(dag.arguments()).anyMatch(this::mentionsPointer);
    } else if (value instanceof Def def) {
      note(def, null);
    }
    return !complete;
  }
}
