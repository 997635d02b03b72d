package dev.tdlens.compiler.machine;

import dev.tdlens.compiler.diagnostic.BackEnd;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.machine.fault.FaultLog;
import dev.tdlens.compiler.machine.fault.Rejection;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.DefChange;
import dev.tdlens.compiler.record.Records;
import dev.tdlens.compiler.thread.Workers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * What is wrong with the defs of one group, each read on its own. It is immutable, and an edit
 * costs only the defs that it brought.
 *
 * @param input the part of the description that the group belongs to
 * @param records the evaluation that was read
 */
record DefFaults(
    DefGroup group, BackEnd.Input input, Records records, Map<Def, List<Diagnostic>> byDef) {
  private static final int BATCH = 512;

  /** One for each group that is read in full, before any def is known. */
  static final List<DefFaults> NONE =
      List.of(
          new DefFaults(DefGroup.NODES, BackEnd.Input.NODES, Records.NONE, Map.of()),
          new DefFaults(DefGroup.COMPLEX_PATTERNS, BackEnd.Input.PATTERNS, Records.NONE, Map.of()),
          new DefFaults(DefGroup.INSTRUCTIONS, BackEnd.Input.INSTRUCTIONS, Records.NONE, Map.of()));

  /** The faults in a later evaluation, whose types must be those of this one. */
  DefFaults in(Records later, Catalog catalog, Monitor monitor) {
    DefChange change = later.changeSince(records, group.className());
    Map<Def, List<Diagnostic>> found = new ConcurrentHashMap<>(byDef);
    change.removed().forEach(found::remove);
    List<Def> added = change.added();
    Workers.forEach(
        (added.size() + BATCH - 1) / BATCH,
        batch -> {
          monitor.checkCancelled();
          for (Def def :
              added.subList(batch * BATCH, Math.min(added.size(), (batch + 1) * BATCH))) {
            List<Diagnostic> errors = faultsOf(def, catalog);
            if (!errors.isEmpty()) {
              found.put(def, errors);
            }
          }
        });
    return new DefFaults(group, input, later, found);
  }

  private static List<Diagnostic> faultsOf(Def def, Catalog catalog) {
    List<Diagnostic> errors = new ArrayList<>(0);
    if (Rejection.attempt(() -> catalog.symbol(def), errors::add) instanceof Instruction) {
      Rejection.check(() -> InstructionReader.requireSetFields(def), errors::add);
    }
    return errors;
  }

  /** The errors in the order of their defs, with one for each cause. */
  List<Diagnostic> findings() {
    FaultLog log = new FaultLog();
    byDef.entrySet().stream()
        .sorted(Comparator.comparingInt(each -> records.idOf(each.getKey())))
        .forEachOrdered(each -> each.getValue().forEach(log));
    return Diagnostic.within(input, log.findings());
  }
}
