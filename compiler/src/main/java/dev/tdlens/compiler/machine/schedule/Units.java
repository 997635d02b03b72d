package dev.tdlens.compiler.machine.schedule;

import dev.tdlens.compiler.record.Def;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The units and groups of units in a model: those that name it, and those that its writes hold. It
 * serves one thread.
 */
public final class Units {
  private final Map<Def, Def> byKind = new HashMap<>();
  private final Set<Def> all = new LinkedHashSet<>();

  public Units(MachineModel model, Function<String, List<Def>> defsOf) {
    for (String className : List.of("ProcResourceUnits", "ProcResGroup")) {
      for (Def each : defsOf.apply(className)) {
        if (each.find("SchedModel") == model.def()) {
          all.add(each);
          byKind.put(each.find("Kind") instanceof Def kind ? kind : each, each);
        }
      }
    }
    model.writeResources().forEach(this::adopt);
  }

  /** What a write gets when it asks for a kind of unit. A plain unit may be of any model. */
  public @Nullable Def of(Def kind) {
    return kind.isA("ProcResourceUnits") ? kind : byKind.get(kind);
  }

  /** Adds the units that a write holds, and those that they are part of. */
  public void adopt(Def write) {
    if (write.isA("ProcWriteResources")) {
      for (Def kind : write.defs("ProcResources")) {
        Def unit = of(kind);
        while (unit != null && all.add(unit)) {
          unit = unit.find("Super") instanceof Def whole ? of(whole) : null;
        }
      }
    }
  }

  public boolean has(Def kind) {
    return all.contains(of(kind));
  }

  public Set<Def> all() {
    return Collections.unmodifiableSet(all);
  }

  public List<Def> groups() {
    return all.stream().filter(each -> each.isA("ProcResGroup")).toList();
  }
}
