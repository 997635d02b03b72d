package dev.tdlens.compiler.pattern;

import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.target.DefGroup;
import dev.tdlens.compiler.target.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Keeps the compiled form of each def of one kind for as long as edits leave the def alone. */
final class DefCache {
  /** The defs that one thread compiles at a time. Fewer than this are not worth a second thread. */
  private static final int BATCH = 256;

  /** The compiled defs of one edit. */
  static final class Snapshot {
    private final List<CompiledDef> all;
    private final @Nullable CompiledDef[] bySerial;

    private Snapshot(List<CompiledDef> all, @Nullable CompiledDef[] bySerial) {
      this.all = all;
      this.bySerial = bySerial;
    }

    /** In ID order. */
    List<CompiledDef> all() {
      return all;
    }

    @Nullable CompiledDef find(Def def) {
      return lookUp(bySerial, def);
    }
  }

  private @Nullable CompiledDef[] bySerial = new CompiledDef[0];
  private int misses;

  private static @Nullable CompiledDef lookUp(@Nullable CompiledDef[] bySerial, Def def) {
    CompiledDef found = def.serial() < bySerial.length ? bySerial[def.serial()] : null;
    return found != null && found.def().equals(def) ? found : null;
  }

  /**
   * Compiles the defs that are new and forgets those that are gone. A cancelled run keeps its work.
   */
  Snapshot update(
      Target target, DefGroup group, Function<Def, CompiledDef> compiler, Monitor monitor) {
    List<Def> defs = target.defs(group);
    @Nullable CompiledDef[] kept = new CompiledDef[target.records().serials()];
    @Nullable CompiledDef[] inOrder = new CompiledDef[defs.size()];
    List<Integer> missing = new ArrayList<>();
    for (int i = 0; i < inOrder.length; i++) {
      Def def = defs.get(i);
      inOrder[i] = lookUp(bySerial, def);
      kept[def.serial()] = inOrder[i];
      if (inOrder[i] == null) {
        missing.add(i);
      }
    }
    bySerial = kept;
    misses = missing.size();
    IntStream.range(0, (missing.size() + BATCH - 1) / BATCH)
        .parallel()
        .forEach(
            batch -> {
              for (int i = batch * BATCH; i < Math.min(missing.size(), (batch + 1) * BATCH); i++) {
                monitor.checkCancelled();
                Def def = defs.get(missing.get(i));
                kept[def.serial()] = compiler.apply(def);
                inOrder[missing.get(i)] = kept[def.serial()];
              }
            });
    return new Snapshot(List.of(inOrder), kept);
  }

  /** How many defs the last update had to compile. */
  int misses() {
    return misses;
  }
}
