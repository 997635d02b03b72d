package dev.tdlens.compiler.isel.run;

import dev.tdlens.compiler.cpp.CppFacts;
import dev.tdlens.compiler.diagnostic.Diagnostic.Evidence;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.run.input.ExpressionWriter;
import dev.tdlens.compiler.isel.run.input.SampleConstants;
import dev.tdlens.compiler.isel.run.select.CppChecks;
import dev.tdlens.compiler.machine.Target;
import java.util.Map;
import java.util.Optional;

/** A pattern's sample as text that a run reads back. It needs no matcher table. */
public final class Samples {
  private Samples() {}

  /** A DAG and features that satisfy an entry; none if no subtarget meets its predicates. */
  public static Optional<Evidence> of(PatternEntry entry, Target target, CppFacts cpp) {
    return of(entry, Map.of(), target, cpp);
  }

  /** The same, with given values for some of the entry's named constants. */
  public static Optional<Evidence> of(
      PatternEntry entry, Map<String, Long> given, Target target, CppFacts cpp) {
    return SampleSearch.settingFor(entry, target, cpp)
        .map(
            setting -> {
              CppChecks backend = setting.newBackend();
              SampleConstants immediates = new SampleConstants(cpp, backend, 0);
              return new Evidence(
                  ExpressionWriter.write(entry.source(), given, backend, immediates),
                  setting.features());
            });
  }
}
