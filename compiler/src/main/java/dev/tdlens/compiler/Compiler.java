package dev.tdlens.compiler;

import dev.tdlens.compiler.check.Checker;
import dev.tdlens.compiler.cpp.CppFacts;
import dev.tdlens.compiler.cpp.CppFactsReader;
import dev.tdlens.compiler.diagnostic.BackEnd;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.eval.Evaluation;
import dev.tdlens.compiler.eval.Evaluator;
import dev.tdlens.compiler.isel.pattern.PatternCompiler;
import dev.tdlens.compiler.isel.pattern.tree.PatternSet;
import dev.tdlens.compiler.machine.Target;
import dev.tdlens.compiler.machine.TargetReader;
import dev.tdlens.compiler.release.LlvmRelease;
import dev.tdlens.compiler.source.CompileOptions;
import dev.tdlens.compiler.source.ParseCache;
import dev.tdlens.compiler.source.Program;
import dev.tdlens.compiler.source.ProgramLoader;
import dev.tdlens.compiler.source.SourceProvider;
import dev.tdlens.compiler.thread.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Analyses one root again and again, each phase reusing what an edit has left standing. It serves
 * one thread at a time, which needs the stack of one from {@link Workers#threads}.
 */
public final class Compiler {
  private final ProgramLoader loader;
  private final TargetReader targetReader = new TargetReader();
  private final PatternCompiler patternCompiler = new PatternCompiler();
  private final CppFactsReader cppReader;
  private final Checker checker = new Checker();
  private LlvmRelease release = LlvmRelease.NEWEST;
  private Evaluator evaluator = new Evaluator(release);

  public Compiler(SourceProvider sources) {
    this(sources, new ParseCache());
  }

  /** A compiler that shares the parses of common files with others. */
  public Compiler(SourceProvider sources, ParseCache parses) {
    loader = new ProgramLoader(sources, parses);
    cppReader = new CppFactsReader(sources);
  }

  /** Goes as far as the records: the result has no patterns and only the language's errors. */
  public Analysis evaluate(CompileOptions options, Monitor monitor) {
    return evaluate(options, parse(options, monitor), monitor);
  }

  private Program parse(CompileOptions options, Monitor monitor) {
    monitor.phase("Parsing");
    return loader.load(options, monitor);
  }

  private Analysis evaluate(CompileOptions options, Program program, Monitor monitor) {
    if (options.release().major() != release.major()) {
      release = options.release();
      evaluator = new Evaluator(release);
    }
    monitor.phase("Evaluating records");
    Evaluation evaluation = evaluator.evaluate(program, monitor);
    List<Diagnostic> diagnostics = new ArrayList<>(program.diagnostics());
    diagnostics.addAll(evaluation.diagnostics());
    diagnostics.removeIf(error -> NewerLlvm.excuses(error, program));
    return new Analysis(
        options,
        program,
        evaluation,
        Optional.empty(),
        Diagnostic.within(BackEnd.Input.RECORDS, diagnostics));
  }

  /** Runs every phase but the matcher table, which the result builds when it is asked for. */
  public Analysis analyse(CompileOptions options, Monitor monitor) {
    Program program = parse(options, monitor);
    cppReader.load(options);
    Analysis evaluated = evaluate(options, program, monitor);
    monitor.phase("Reading the machine");
    Optional<Target> target = targetReader.read(evaluated.records(), release, monitor);
    monitor.phase("Compiling patterns");
    Optional<PatternSet> patterns = target.map(read -> patternCompiler.compile(read, monitor));
    List<Diagnostic> diagnostics = new ArrayList<>(evaluated.diagnostics());
    Optional<Analysis.Backend> backend =
        patterns.map(compiled -> check(evaluated, compiled, diagnostics, monitor));

    return new Analysis(options, program, evaluated.evaluation(), backend, diagnostics);
  }

  private Analysis.Backend check(
      Analysis evaluated, PatternSet patterns, List<Diagnostic> diagnostics, Monitor monitor) {
    monitor.phase("Checking patterns");
    CppFacts cpp = cppReader.read(evaluated.options(), patterns.target());
    Checker.Result checked =
        checker.check(evaluated.program(), patterns, cpp, evaluated.options().build(), monitor);
    List<Diagnostic> found = new ArrayList<>(patterns.target().diagnostics());
    found.addAll(patterns.diagnostics());
    found.addAll(checked.diagnostics());
    diagnostics.addAll(new FollowOnErrors(evaluated.evaluation(), patterns).without(found));
    return new Analysis.Backend(patterns, cpp, checked.dead(), checked.runs());
  }
}
