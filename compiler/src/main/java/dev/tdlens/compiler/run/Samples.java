package dev.tdlens.compiler.run;

import dev.tdlens.compiler.diagnostic.Diagnostic.Evidence;
import dev.tdlens.compiler.lowering.Lowering;
import dev.tdlens.compiler.pattern.PatternEntry;
import dev.tdlens.compiler.run.input.ExpressionWriter;
import dev.tdlens.compiler.run.input.Immediates;
import dev.tdlens.compiler.run.select.Backend;
import dev.tdlens.compiler.target.Target;
import java.util.Map;
import java.util.Optional;

/** A pattern's sample as text that a run reads back. It needs no matcher table. */
public final class Samples {
  private Samples() {}

  /** A DAG and features that satisfy an entry; none if no subtarget meets its predicates. */
  public static Optional<Evidence> of(PatternEntry entry, Target target, Lowering lowering) {
    return of(entry, Map.of(), target, lowering);
  }

  /** The same, with given values for some of the entry's named constants. */
  public static Optional<Evidence> of(
      PatternEntry entry, Map<String, Long> given, Target target, Lowering lowering) {
    return SampleSearch.settingFor(entry, target, lowering)
        .map(
            setting -> {
              Backend backend = setting.newBackend();
              Immediates immediates = new Immediates(lowering, backend, 0);
              return new Evidence(
                  ExpressionWriter.write(entry.source(), given, backend, immediates),
                  setting.features());
            });
  }
}
