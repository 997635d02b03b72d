package dev.tdlens.compiler;

import dev.tdlens.compiler.cpp.CppFacts;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.eval.Evaluation;
import dev.tdlens.compiler.isel.matcher.MatcherTable;
import dev.tdlens.compiler.isel.pattern.tree.PatternSet;
import dev.tdlens.compiler.isel.reach.DeadEntries;
import dev.tdlens.compiler.record.Records;
import dev.tdlens.compiler.source.CompileOptions;
import dev.tdlens.compiler.source.Program;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** All that is known of one version of a root. Any thread may read it, also during later runs. */
public final class Analysis {
  /** What only a root that defines a target has. */
  record Backend(PatternSet patterns, CppFacts cpp, DeadEntries dead, Map<String, Integer> runs) {}

  private final CompileOptions options;
  private final Program program;
  private final Evaluation evaluation;
  private final Optional<Backend> backend;
  private final List<Diagnostic> diagnostics;
  private volatile @Nullable MatcherTable table;

  Analysis(
      CompileOptions options,
      Program program,
      Evaluation evaluation,
      Optional<Backend> backend,
      List<Diagnostic> diagnostics) {
    this.options = options;
    this.program = program;
    this.evaluation = evaluation;
    this.backend = backend;
    this.diagnostics = options.build().weigh(diagnostics);
  }

  public CompileOptions options() {
    return options;
  }

  public Program program() {
    return program;
  }

  public Evaluation evaluation() {
    return evaluation;
  }

  public Records records() {
    return evaluation.records();
  }

  /** The target and its patterns; none if the root defines no target. */
  public Optional<PatternSet> patterns() {
    return backend.map(Backend::patterns);
  }

  /** What the backend's C++ says; present with {@link #patterns}, also if there is no C++. */
  public Optional<CppFacts> cpp() {
    return backend.map(Backend::cpp);
  }

  /** The entries that can never win; present with {@link #patterns}. */
  public Optional<DeadEntries> dead() {
    return backend.map(Backend::dead);
  }

  /** How often each question, and each rule by its code, really ran for this analysis. */
  public Map<String, Integer> runs() {
    return backend.map(Backend::runs).orElse(Map.of());
  }

  /**
   * Whether an error, or something in a {@linkplain NewerLlvm newer LLVM}, may have cost entries or
   * changed them. Offsets into the table, and the absence of a pattern, then prove nothing.
   */
  public boolean mayLackEntries() {
    return patterns()
        .filter(set -> new FollowOnErrors(evaluation, set).mayLackEntries())
        .isPresent();
  }

  /** The matcher table if it has been built; this never waits. */
  public Optional<MatcherTable> builtTable() {
    return Optional.ofNullable(table);
  }

  /** The matcher table, which the first caller builds. A cancelled build can be tried again. */
  public synchronized Optional<MatcherTable> table(Monitor monitor) {
    if (table == null && backend.isPresent()) {
      monitor.phase("Building the matcher table");
      table = MatcherTable.build(backend.get().patterns(), monitor);
    }
    return builtTable();
  }

  /** The findings of every phase, in the order of the phases. */
  public List<Diagnostic> diagnostics() {
    return diagnostics;
  }
}
