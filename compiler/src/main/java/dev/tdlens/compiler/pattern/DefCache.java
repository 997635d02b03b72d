package dev.tdlens.compiler.pattern;

import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.record.Def;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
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
  Snapshot update(List<Def> defs, Function<Def, CompiledDef> compiler, Monitor monitor) {
    int highest = -1;
    for (Def def : defs) {
      highest = Math.max(highest, def.serial());
    }
    @Nullable CompiledDef[] kept = new CompiledDef[highest + 1];
    List<Def> missing = new ArrayList<>();
    for (Def def : defs) {
      kept[def.serial()] = lookUp(bySerial, def);
      if (kept[def.serial()] == null) {
        missing.add(def);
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
                kept[missing.get(i).serial()] = compiler.apply(missing.get(i));
              }
            });
    List<CompiledDef> all = new ArrayList<>(defs.size());
    for (Def def : defs) {
      all.add(Objects.requireNonNull(kept[def.serial()]));
    }
    return new Snapshot(all, kept);
  }

  /** How many defs the last update had to compile. */
  int misses() {
    return misses;
  }
}
