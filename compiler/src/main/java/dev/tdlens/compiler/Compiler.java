package dev.tdlens.compiler;

import dev.tdlens.compiler.Interim.Stage;
import dev.tdlens.compiler.check.Checker;
import dev.tdlens.compiler.check.Rules;
import dev.tdlens.compiler.check.global.PatternNotImported;
import dev.tdlens.compiler.check.table.BadSearchTable;
import dev.tdlens.compiler.cpp.CppFacts;
import dev.tdlens.compiler.cpp.CppFactsReader;
import dev.tdlens.compiler.diagnostic.BackEnd;
import dev.tdlens.compiler.diagnostic.Build;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.eval.Evaluation;
import dev.tdlens.compiler.eval.Evaluator;
import dev.tdlens.compiler.isel.global.Equivalents;
import dev.tdlens.compiler.isel.global.GlobalQuestions;
import dev.tdlens.compiler.isel.pattern.PatternCompiler;
import dev.tdlens.compiler.isel.pattern.tree.PatternSet;
import dev.tdlens.compiler.machine.Target;
import dev.tdlens.compiler.machine.TargetReader;
import dev.tdlens.compiler.query.Memory;
import dev.tdlens.compiler.record.Records;
import dev.tdlens.compiler.release.LlvmRelease;
import dev.tdlens.compiler.source.CompileOptions;
import dev.tdlens.compiler.source.ParseCache;
import dev.tdlens.compiler.source.Program;
import dev.tdlens.compiler.source.ProgramLoader;
import dev.tdlens.compiler.source.SourceProvider;
import dev.tdlens.compiler.source.SourceSnapshot;
import dev.tdlens.compiler.thread.Workers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Analyses one root again and again, each phase reusing what an edit has left standing. It serves
 * one thread at a time, which needs the stack of one from {@link Workers#threads}.
 */
public final class Compiler {
  @SuppressWarnings("UnnecessaryLambda") // It is told from real listeners by its identity.
  private static final Consumer<Interim> UNHEARD = interim -> {};

  /** An edit that compiles fewer defs than this is one that a user waits for. */
  private static final int FEW_DEFS = 1_000;

  private final SourceProvider sources;
  private final ProgramLoader loader;
  private LlvmRelease release;
  private Evaluator evaluator;
  private final TargetReader targetReader;
  private final PatternCompiler patternCompiler;
  private final CppFactsReader cppReader;
  private final Checker checker;
  private final Omissions omissions;

  /** Evaluates GlobalISel's root, if that is another and is wanted. It starts as a fork of this. */
  private @Nullable Compiler wider;

  public Compiler(SourceProvider sources) {
    this(sources, new ParseCache());
  }

  /**
   * A compiler for findings alone, which leaves out the intrinsics that nothing uses. The numbers
   * of its anonymous defs and intrinsics, and so its table, are not LLVM's. It serves roots with
   * the includes and the release for which the index was made.
   */
  public Compiler(SourceProvider sources, IntrinsicsIndex index) {
    this(sources, new ParseCache(), index);
  }

  /** A compiler that shares the parses of common files with others. */
  public Compiler(SourceProvider sources, ParseCache parses) {
    this(sources, parses, IntrinsicsIndex.NONE);
  }

  private Compiler(SourceProvider sources, ParseCache parses, IntrinsicsIndex index) {
    this.sources = sources;
    omissions = new Omissions(index);
    loader = new ProgramLoader(parses);
    release = LlvmRelease.NEWEST;
    evaluator = new Evaluator(release);
    targetReader = new TargetReader();
    patternCompiler = new PatternCompiler();
    cppReader = new CppFactsReader();
    checker = new Checker();
  }

  /** A fork: each phase starts from what the original's has cached, and leaves that as it is. */
  Compiler(Compiler original, SourceProvider sources) {
    this(original, sources, original.omissions.fork());
  }

  private Compiler(Compiler original, SourceProvider sources, Omissions omissions) {
    this.sources = sources;
    this.omissions = omissions;
    loader = original.loader.fork();
    release = original.release;
    evaluator = original.evaluator.fork();
    targetReader = original.targetReader.fork();
    patternCompiler = original.patternCompiler.fork();
    cppReader = original.cppReader.fork();
    checker = original.checker.fork();
    wider = original.wider == null ? null : new Compiler(original.wider, sources, omissions);
  }

  /** Goes as far as the records: the result has no patterns and only the language's errors. */
  public Analysis evaluate(CompileOptions options, Monitor monitor) {
    omissions.needAll();
    SourceSnapshot files = new SourceSnapshot(sources);
    Program program = parse(files, options, monitor);
    Evaluation evaluation = evaluate(options, program, monitor, UNHEARD);
    return new Analysis(
        origin(files, options),
        program,
        evaluation,
        Optional.empty(),
        errors(program, evaluation.diagnostics(), options.build()));
  }

  /** Runs every phase but the matcher table, which the result builds when it is asked for. */
  public Analysis analyse(CompileOptions options, Monitor monitor) {
    return analyse(options, monitor, UNHEARD);
  }

  /** The same, telling the caller on this thread what each stage has found. */
  public Analysis analyse(CompileOptions options, Monitor monitor, Consumer<Interim> listener) {
    return omissions.attempt(
        monitor, watching -> run(options, watching, listener, Optional.of(checker)));
  }

  /** Stops before the rules, for a caller that wants the patterns and their errors alone. */
  public Analysis compile(CompileOptions options, Monitor monitor) {
    return omissions.attempt(
        monitor, watching -> run(options, watching, UNHEARD, Optional.empty()));
  }

  private Analysis run(
      CompileOptions options,
      Monitor monitor,
      Consumer<Interim> listener,
      Optional<Checker> rules) {
    SourceSnapshot files = new SourceSnapshot(sources);
    Program program = parse(files, options, monitor);
    cppReader.load(files, options);
    Evaluation evaluation = evaluate(options, program, monitor, listener);
    Records records = evaluation.records();
    List<Diagnostic> ofLanguage = errors(program, evaluation.diagnostics(), options.build());
    listener.accept(
        new Interim(Stage.LANGUAGE, program, records, Optional.empty(), () -> ofLanguage));

    monitor.phase("Reading the machine");
    Target target = targetReader.read(records, release, monitor).orElse(null);
    if (target == null) {
      List<Diagnostic> found =
          ofLanguage.isEmpty() && evaluation.whole()
              ? options.build().weigh(BadSearchTable.withoutTarget(records, options.build()))
              : ofLanguage;
      return new Analysis(origin(files, options), program, evaluation, Optional.empty(), found);
    }
    monitor.phase("Compiling patterns");
    PatternSet patterns = patternCompiler.compile(target, monitor);
    FollowOnErrors followOn = new FollowOnErrors(evaluation, patterns);
    BinaryOperator<List<Diagnostic>> plus =
        (found, more) -> {
          List<Diagnostic> added =
              options.build().weigh(NumberedNames.replacedIn(followOn.without(more), records));
          return Stream.concat(found.stream(), added.stream()).toList();
        };
    List<Diagnostic> errors =
        plus.apply(plus.apply(ofLanguage, target.diagnostics()), patterns.diagnostics());
    listener.accept(
        new Interim(Stage.DESCRIPTION, program, records, Optional.empty(), () -> errors));
    monitor.phase("Checking patterns");
    CppFacts cpp = cppReader.read(options, target);
    Consumer<Supplier<List<Diagnostic>>> afterSelection =
        first ->
            listener.accept(
                new Interim(
                    Stage.SELECTION,
                    program,
                    records,
                    Optional.of(cpp),
                    () -> plus.apply(errors, first.get())));
    boolean selectionFirst =
        listener != UNHEARD
            && patternCompiler.compiledDefs() < FEW_DEFS
            && Interim.isWorthShowingFor(records);
    Optional<Checker.Result> checked =
        rules.map(
            each ->
                each.check(
                    new Checker.Inputs(
                        program,
                        patterns,
                        cpp,
                        options,
                        importsAll(options)
                            ? widerRoot(files, options, monitor)
                            : Optional.empty()),
                    monitor,
                    selectionFirst,
                    afterSelection));
    List<Diagnostic> found =
        checked.map(result -> plus.apply(errors, result.diagnostics())).orElse(errors);
    Analysis.Backend backend =
        new Analysis.Backend(
            patterns,
            cpp,
            checked.map(Checker.Result::dead),
            checked.flatMap(Checker.Result::schedule),
            runs(checked));
    return new Analysis(origin(files, options), program, evaluation, Optional.of(backend), found);
  }

  /** Whether the rules go through all that GlobalISel imports, and so need its own root. */
  private static boolean importsAll(CompileOptions options) {
    return options.build().runs(BackEnd.GLOBAL_ISEL)
        || Rules.runsWith(PatternNotImported.CODE, options.enabledRules());
  }

  /**
   * The root that includes the one last evaluated, and from which CMake generates GlobalISel. Only
   * the statements that it adds are evaluated anew.
   */
  Optional<GlobalQuestions.WiderRoot> widerRoot(
      SourceProvider files, CompileOptions options, Monitor monitor) {
    for (Path root : options.build().otherRootsOf(BackEnd.GLOBAL_ISEL)) {
      Compiler second = wider != null ? wider : new Compiler(this, sources, omissions);
      Program program = second.parse(files, options.at(root), monitor);
      if (!program.partsOf(options.root()).isEmpty()) {
        wider = second;
        Records records = second.evaluate(options, program, monitor, UNHEARD).records();
        return Optional.of(
            new GlobalQuestions.WiderRoot(program.root().file(), Equivalents.of(records)));
      }
    }
    return Optional.empty();
  }

  private Program parse(SourceProvider files, CompileOptions options, Monitor monitor) {
    monitor.phase("Parsing");
    Program program = loader.load(files, options, monitor, omissions::omits);
    omissions.check(program);
    return program;
  }

  private Evaluation evaluate(
      CompileOptions options, Program program, Monitor monitor, Consumer<Interim> listener) {
    if (options.release().major() != release.major()) {
      release = options.release();
      evaluator = new Evaluator(release);
    }
    monitor.phase("Evaluating records");
    Evaluation evaluation =
        evaluator.evaluate(
            program,
            monitor,
            omissions::ask,
            soFar ->
                listener.accept(
                    new Interim(
                        Stage.EDITED_FILE,
                        program,
                        Records.NONE,
                        Optional.empty(),
                        () -> errors(program, soFar, options.build()))));
    omissions.check(evaluation);
    return evaluation;
  }

  private static List<Diagnostic> errors(
      Program program, List<Diagnostic> ofEvaluation, Build build) {
    List<Diagnostic> errors = new ArrayList<>(program.diagnostics());
    errors.addAll(ofEvaluation);
    errors.removeIf(error -> NewerLlvm.excuses(error, program));
    return build.weigh(Diagnostic.within(BackEnd.Input.RECORDS, errors));
  }

  private Map<String, Integer> runs(Optional<Checker.Result> checked) {
    Map<String, Integer> runs = new HashMap<>(checked.map(Checker.Result::runs).orElse(Map.of()));
    runs.put("compiled def", patternCompiler.compiledDefs());
    runs.put("ordered def", patternCompiler.orderedDefs());
    return Map.copyOf(runs);
  }

  Evaluator evaluator() {
    return evaluator;
  }

  Memory memory() {
    return checker.memory();
  }

  private Analysis.Origin origin(SourceSnapshot files, CompileOptions options) {
    return new Analysis.Origin(files, options, new Compiler(this, files));
  }
}
