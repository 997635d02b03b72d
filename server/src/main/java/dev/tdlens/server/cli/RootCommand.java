package dev.tdlens.server.cli;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.Compiler;
import dev.tdlens.compiler.diagnostic.BackEnd;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.isel.pattern.tree.PatternSet;
import dev.tdlens.server.cli.report.TextReport;
import dev.tdlens.server.workspace.Finding;
import dev.tdlens.server.workspace.Findings;
import dev.tdlens.server.workspace.Root;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Parameters;

/** A command that shows something of one root, which is its first argument. */
public abstract class RootCommand extends Subcommand {
  @Parameters(
      index = "0",
      paramLabel = "ROOT",
      description = "A .td file. An included file means its root.")
  Path file = Path.of("");

  private @Nullable Root root;

  protected final Root root() {
    if (root == null) {
      root = choose(rootOf(file));
    }
    return root;
  }

  /** The root to show, with the back end whose errors count, given the root of the user's file. */
  protected Root choose(Root ofFile) {
    return ofFile.running(List.of(BackEnd.DAG_ISEL));
  }

  protected final Analysis analyse() {
    return withProgress(m -> new Compiler(workspace().sources()).analyse(root().options(), m))
        .withoutCaches();
  }

  /** The root's patterns and errors, without the findings of rules. */
  protected final Analysis compile() {
    return withProgress(m -> new Compiler(workspace().sources()).compile(root().options(), m))
        .withoutCaches();
  }

  protected final PatternSet patternsOf(Analysis analysis) {
    return analysis
        .patterns()
        .orElseThrow(
            () ->
                new CommandException(
                    terminal().display(analysis.options().root())
                        + " defines no Target, so it has no patterns."));
  }

  /** Writes lines that hold the user's own text to standard output. */
  protected final void print(List<String> lines) throws IOException {
    for (String line : lines) {
      terminal().out().write(TextReport.printable(line) + "\n");
    }
  }

  /** Runs long work under a progress line. */
  protected final <T> T withProgress(Function<Monitor, T> work) {
    try (ProgressLine progress = new ProgressLine(terminal(), terminal().display(root().path()))) {
      return work.apply(progress);
    }
  }

  /** Prints the root's notes and errors on standard error, and gives the exit status for them. */
  protected final int reportErrors(Analysis analysis) throws IOException {
    return reportErrors(root(), analysis);
  }

  /** The same for any root. */
  protected final int reportErrors(Root analysed, Analysis analysis) throws IOException {
    tellNotes(analysed, analysis);
    List<Finding> errors = Findings.errors(analysed, analysis.program(), analysis.diagnostics());
    new TextReport(terminal()::display, false).write(errors, terminal().err());
    terminal().err().flush();
    return errors.isEmpty() ? ExitStatus.CLEAN : ExitStatus.FINDINGS;
  }
}
