package dev.tdlens.server.cli;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.isel.meaning.Proof;
import dev.tdlens.compiler.render.Places;
import dev.tdlens.compiler.render.ProofReport;
import dev.tdlens.server.render.Json;
import dev.tdlens.server.render.ProofJson;
import dev.tdlens.server.workspace.SolverProgram;
import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code tdlens prove}. */
@Command(description = "Check that each pattern's result computes what its source says.")
public final class ProveCommand extends RootCommand {
  /** The forms of the verdicts. */
  enum Format {
    TEXT,
    JSON
  }

  @Option(
      names = "--solver",
      paramLabel = "PATH",
      description = "An SMT-LIB solver, such as z3, to prove what sample values cannot refute.")
  @Nullable String solver;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "The solver's time for one question; 5 by default.")
  int timeout = 5;

  @Option(names = "--format", paramLabel = "FORMAT", description = "text (default) or json.")
  Format format = Format.TEXT;

  @Override
  public Integer call() throws IOException {
    if (timeout < 1) {
      throw new CommandException("--timeout must be at least 1.");
    }
    SolverProgram program =
        solver == null ? null : new SolverProgram(solver, Duration.ofSeconds(timeout)).tested();
    Analysis analysis = compile();
    int status = reportErrors(analysis);
    patternsOf(analysis);
    ProofReport report =
        withProgress(
            monitor -> new ProofReport(analysis.prover(program, monitor).orElseThrow().judgeAll()));
    Places places = new Places(analysis.program(), terminal()::display);
    if (format == Format.JSON) {
      terminal().out().write(Json.print(ProofJson.of(report, places)));
    } else {
      print(report.text(places).lines().toList());
    }
    return report.counts().getOrDefault(Proof.Kind.REFUTED, 0) > 0 ? ExitStatus.FINDINGS : status;
  }
}
