package dev.tdlens.compiler;

import dev.tdlens.compiler.cpp.CppFacts;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.eval.Evaluation;
import dev.tdlens.compiler.isel.global.Equivalents;
import dev.tdlens.compiler.isel.global.GlobalQuestions;
import dev.tdlens.compiler.isel.global.Importer;
import dev.tdlens.compiler.isel.matcher.MatcherTable;
import dev.tdlens.compiler.isel.meaning.Prover;
import dev.tdlens.compiler.isel.pattern.tree.PatternSet;
import dev.tdlens.compiler.isel.reach.DeadEntries;
import dev.tdlens.compiler.logic.circuit.SmtSolver;
import dev.tdlens.compiler.machine.register.RegisterBank;
import dev.tdlens.compiler.machine.schedule.Timetable;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.Records;
import dev.tdlens.compiler.source.CompileOptions;
import dev.tdlens.compiler.source.Program;
import dev.tdlens.compiler.source.SourceProvider;
import dev.tdlens.compiler.source.SourceSnapshot;
import dev.tdlens.grammar.text.SourceFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * All that is known of one version of a root. Any thread may read it and fork it, also during later
 * runs.
 */
public final class Analysis {
  /** What only a root that defines a target has. */
  record Backend(
      PatternSet patterns,
      CppFacts cpp,
      Optional<DeadEntries> dead,
      Optional<Timetable> schedule,
      Map<String, Integer> runs) {}

  /**
   * What the analysis was made from.
   *
   * @param caches a fork of the compiler as the analysis left it, which is only ever forked again
   */
  record Origin(SourceSnapshot files, CompileOptions options, Compiler caches) {}

  private final Origin origin;
  private final Program program;
  private final Evaluation evaluation;
  private final Optional<Backend> backend;
  private final List<Diagnostic> diagnostics;
  private volatile @Nullable MatcherTable table;
  private volatile @Nullable Importer importer;
  private volatile @Nullable Prover prover;

  Analysis(
      Origin origin,
      Program program,
      Evaluation evaluation,
      Optional<Backend> backend,
      List<Diagnostic> diagnostics) {
    this.origin = origin;
    this.program = program;
    this.evaluation = evaluation;
    this.backend = backend;
    this.diagnostics = List.copyOf(diagnostics);
  }

  public CompileOptions options() {
    return origin.options;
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

  /** The entries that can never win; present with {@link #patterns} if the rules have run. */
  public Optional<DeadEntries> dead() {
    return backend.flatMap(Backend::dead);
  }

  /** The scheduling models; absent without {@link #patterns}, or if they are malformed. */
  public Optional<Timetable> schedule() {
    return backend.flatMap(Backend::schedule);
  }

  /** Gives verdicts without a solver; present with {@link #patterns}. */
  public Optional<Prover> prover() {
    if (prover == null) {
      prover = prover(null, Monitor.NONE).orElse(null);
    }
    return Optional.ofNullable(prover);
  }

  /** A new prover, which goes on from what the rules have worked out. */
  public Optional<Prover> prover(@Nullable SmtSolver solver, Monitor monitor) {
    return backend.map(
        it -> new Prover(origin.caches.memory(), program, it.patterns, it.cpp, solver, monitor));
  }

  /** How often each kind of work after evaluation really ran: questions by name, rules by code. */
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

  /**
   * What tells which patterns GlobalISel imports; present with {@link #patterns}. The first call
   * evaluates what GlobalISel's root adds, if the build gives it one of its own.
   */
  public Optional<Importer> importer(Monitor monitor) {
    if (importer == null && backend.isPresent()) {
      Equivalents equivalents =
          fork(files())
              .widerRoot(files(), options(), monitor)
              .map(GlobalQuestions.WiderRoot::equivalents)
              .orElseGet(() -> Equivalents.of(records()));
      RegisterBank registers = backend.get().patterns().target().registers();
      importer = new Importer(equivalents, registers, options().release(), options().build());
    }
    return Optional.ofNullable(importer);
  }

  /** The findings of every phase, in the order of the phases. Rules report each record apart. */
  public List<Diagnostic> diagnostics() {
    return diagnostics;
  }

  /** The size of the backend, without LLVM's includes. It does not vary with what is omitted. */
  public int ownDefCount() {
    Set<Path> own =
        program.files().stream()
            .map(SourceFile::path)
            .filter(file -> !program.belongsToLlvm(file))
            .collect(Collectors.toSet());
    return origin.caches.evaluator().countDefs(own::contains);
  }

  /** Visits each global name and each def, with the file whose statement has made it. */
  void declarations(BiConsumer<String, Path> names, BiConsumer<Def, Path> defs) {
    origin.caches.evaluator().declarations(names, defs);
  }

  /** The files as this analysis read them. */
  public SourceSnapshot files() {
    return origin.files;
  }

  /**
   * A compiler that goes on from this analysis with any files and options, such as an older
   * revision or a second root. It reuses all that they leave unchanged, and nothing that it does
   * affects this analysis, the compiler that made it, or another fork.
   */
  public Compiler fork(SourceProvider sources) {
    return new Compiler(origin.caches, sources);
  }

  /** The same results in less memory, for a caller that will not fork them. A fork starts cold. */
  public Analysis withoutCaches() {
    Origin bare = new Origin(files(), options(), new Compiler(files()));
    return new Analysis(bare, program, evaluation, backend, diagnostics);
  }

  /** A fork with other texts for some files, by their canonical paths. It costs about one edit. */
  public Analysis withTexts(Map<Path, String> texts, Monitor monitor) {
    return fork(files().with(texts)).analyse(options(), monitor);
  }
}
