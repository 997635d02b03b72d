package dev.tdlens.compiler.machine;

import dev.tdlens.compiler.diagnostic.BackEnd;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.machine.fault.FaultLog;
import dev.tdlens.compiler.machine.fault.Rejection;
import dev.tdlens.compiler.machine.register.RegisterBank;
import dev.tdlens.compiler.machine.type.TypeSystem;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.Records;
import dev.tdlens.compiler.release.LlvmRelease;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The phase that reads records as the description of a machine: types, registers, nodes and
 * instructions, as they are declared. It needs no patterns, and reuses what an edit has left alone.
 */
public final class TargetReader {
  /** The types and registers, with the defs that they were read from. */
  private record Foundation(List<List<Def>> defs, Catalog catalog, List<Diagnostic> diagnostics) {}

  private @Nullable Foundation foundation;
  private List<DefFaults> faults = DefFaults.NONE;

  /** Whether the catalog is another reader's, and so must learn no def from this one. */
  private boolean borrowed;

  /** A reader that goes on from this one's last target, and leaves this one alone. */
  public TargetReader fork() {
    TargetReader fork = new TargetReader();
    fork.foundation = foundation;
    fork.faults = faults;
    fork.borrowed = true;
    return fork;
  }

  /** The target that the records define, if they define one. */
  public Optional<Target> read(Records records, LlvmRelease release, Monitor monitor) {
    if (!records.hasClass("Target")) {
      return Optional.empty();
    }
    List<Def> targets = records.derivedFrom(DefGroup.TARGETS.className());
    if (targets.isEmpty() || targets.get(0).find("InstructionSet") == null) {
      return Optional.empty();
    }
    List<List<Def>> basis = new ArrayList<>();
    for (DefGroup group : EnumSet.range(DefGroup.VALUE_TYPES, DefGroup.SUB_REGISTER_INDICES)) {
      basis.add(records.derivedFrom(group.className()));
    }
    Catalog earlier =
        foundation != null && foundation.catalog.release().equals(release)
            ? foundation.catalog
            : null;
    if (foundation == null || earlier == null || !foundation.defs.equals(basis)) {
      FaultLog log = new FaultLog();
      Catalog fresh = catalog(records, release, earlier, log);
      faults = earlier != null && earlier.types() == fresh.types() ? faults : DefFaults.NONE;
      foundation =
          new Foundation(basis, fresh, Diagnostic.within(BackEnd.Input.REGISTERS, log.findings()));
    }
    if (borrowed || foundation.catalog.isOvergrown()) {
      Catalog own =
          borrowed ? new Catalog(foundation.catalog) : new Catalog(foundation.catalog, records);
      foundation = new Foundation(foundation.defs, own, foundation.diagnostics);
      borrowed = false;
    }
    Catalog catalog = foundation.catalog;
    faults = faults.stream().map(each -> each.in(records, catalog, monitor)).toList();

    List<Diagnostic> diagnostics = new ArrayList<>(foundation.diagnostics);
    diagnostics.addAll(Diagnostic.within(BackEnd.Input.REGISTERS, surplusTargets(targets)));
    faults.forEach(each -> diagnostics.addAll(each.findings()));
    return Optional.of(new Target(targets.get(0), records, catalog, List.copyOf(diagnostics)));
  }

  private static List<Diagnostic> surplusTargets(List<Def> targets) {
    List<Diagnostic> diagnostics = new ArrayList<>();
    for (Def extra : targets.subList(1, targets.size())) {
      String message = "A root may define only one Target.";
      diagnostics.add(
          Rejection.error(extra, "bad-target", message, extra.span())
              .withRelated("the first one", targets.get(0).span()));
    }
    return diagnostics;
  }

  private static Catalog catalog(
      Records records, LlvmRelease release, @Nullable Catalog earlier, FaultLog log) {
    TypeSystem types =
        new TypeSystem(
            records.derivedFrom("ValueType"),
            records.derivedFromByName("HwMode"),
            records.derivedFromByName("RegisterClass"),
            log);
    if (earlier != null && earlier.types().agreesWith(types)) {
      RegisterBank registers = new RegisterBank(records, earlier.types(), release, log);
      if (registers.keepsTypesOf(earlier.registers())) {
        return new Catalog(earlier, registers);
      }
    }
    return new Catalog(release, types, new RegisterBank(records, types, release, log));
  }
}
