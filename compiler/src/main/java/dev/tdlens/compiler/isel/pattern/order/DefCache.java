package dev.tdlens.compiler.isel.pattern.order;

import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.isel.pattern.expand.CompiledDef;
import dev.tdlens.compiler.machine.DefGroup;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.DefChange;
import dev.tdlens.compiler.record.Records;
import dev.tdlens.compiler.thread.Workers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Keeps the compiled form of each def of one kind for as long as edits leave the def alone. */
public final class DefCache {
  /** The defs that one thread compiles at a time. Fewer than this are not worth a second thread. */
  private static final int BATCH = 256;

  /** The compiled defs of one edit. */
  public static final class Snapshot {
    private final DefGroup group;
    private final Records records;
    private final @Nullable CompiledDef[] bySerial;

    private Snapshot(DefGroup group, Records records, @Nullable CompiledDef[] bySerial) {
      this.group = group;
      this.records = records;
      this.bySerial = bySerial;
    }

    static Snapshot empty(DefGroup group) {
      return new Snapshot(group, Records.NONE, new CompiledDef[0]);
    }

    public @Nullable CompiledDef find(Def def) {
      return lookUp(bySerial, def);
    }

    /** Adds the compiled forms of some of these defs to a list. */
    void collect(List<Def> defs, List<CompiledDef> into) {
      defs.forEach(def -> into.add(Objects.requireNonNull(find(def))));
    }

    public void collectAll(List<CompiledDef> into) {
      collect(records.derivedFrom(group.className()), into);
    }

    DefChange changeTo(Records later) {
      return later.changeSince(records, group.className());
    }

    boolean keepsNameOrderIn(Records later) {
      return later.keepsNameOrderOf(records, group.className());
    }
  }

  private Snapshot finished;

  /** What the last update got done, even if it was cancelled. */
  private @Nullable CompiledDef[] latest = new CompiledDef[0];

  private int misses;

  public DefCache(DefGroup group) {
    finished = Snapshot.empty(group);
  }

  /** Goes on from the last finished update, and leaves this cache alone. */
  public DefCache fork() {
    DefCache fork = new DefCache(finished.group);
    fork.finished = finished;
    return fork;
  }

  private static @Nullable CompiledDef lookUp(@Nullable CompiledDef[] bySerial, Def def) {
    CompiledDef found = def.serial() < bySerial.length ? bySerial[def.serial()] : null;
    return found != null && found.def().equals(def) ? found : null;
  }

  /** Compiles the defs that are new and forgets those that are gone. */
  public Snapshot update(Records records, Function<Def, CompiledDef> compiler, Monitor monitor) {
    DefChange change = finished.changeTo(records);
    @Nullable CompiledDef[] kept =
        Arrays.copyOf(finished.bySerial, Math.max(finished.bySerial.length, records.serials()));
    change.removed().forEach(def -> kept[def.serial()] = null);
    List<Def> missing = new ArrayList<>();
    for (Def def : change.added()) {
      kept[def.serial()] = lookUp(latest, def);
      if (kept[def.serial()] == null) {
        missing.add(def);
      }
    }
    latest = kept;
    misses = missing.size();
    Workers.forEach(
        (missing.size() + BATCH - 1) / BATCH,
        batch -> {
          for (int i = batch * BATCH; i < Math.min(missing.size(), (batch + 1) * BATCH); i++) {
            monitor.checkCancelled();
            kept[missing.get(i).serial()] = compiler.apply(missing.get(i));
          }
        });
    finished = new Snapshot(finished.group, records, kept);
    return finished;
  }

  /** How many defs the last update had to compile. */
  public int misses() {
    return misses;
  }
}
