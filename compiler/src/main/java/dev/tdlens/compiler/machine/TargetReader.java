package dev.tdlens.compiler.machine;

import dev.tdlens.compiler.diagnostic.Diagnostic;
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

/** Reads each new set of records as a target, reusing what the edit has left alone. */
public final class TargetReader {
  /** The types and registers, with the defs that they were read from. */
  private record Foundation(List<List<Def>> defs, Catalog catalog, List<Diagnostic> diagnostics) {}

  private @Nullable Foundation foundation;

  /** The target that the records define, if they define one. */
  public Optional<Target> read(Records records, LlvmRelease release) {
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
      foundation = new Foundation(basis, catalog(records, release, earlier, log), log.findings());
    }
    foundation.catalog.retain(records);
    List<Diagnostic> diagnostics = new ArrayList<>(foundation.diagnostics);
    for (Def extra : targets.subList(1, targets.size())) {
      String message = "A root may define only one Target.";
      diagnostics.add(
          Rejection.error(extra, "bad-target", message, extra.span())
              .withRelated("the first one", targets.get(0).span()));
    }
    return Optional.of(
        new Target(targets.get(0), records, foundation.catalog, List.copyOf(diagnostics)));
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
