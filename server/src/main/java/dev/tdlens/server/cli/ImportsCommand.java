package dev.tdlens.server.cli;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.diagnostic.BackEnd;
import dev.tdlens.compiler.isel.global.DefImport;
import dev.tdlens.compiler.isel.global.Equivalents;
import dev.tdlens.compiler.isel.global.Importer;
import dev.tdlens.compiler.isel.pattern.tree.PatternSet;
import dev.tdlens.server.cli.report.ImportsReport;
import dev.tdlens.server.workspace.Root;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code tdlens imports}. */
@Command(description = "List the patterns that GlobalISel imports, and why it skips the others.")
public final class ImportsCommand extends RootCommand {
  enum Format {
    TEXT,
    JSON
  }

  @Option(names = "--format", paramLabel = "FORMAT", description = "text or json.")
  Format format = Format.TEXT;

  @Option(
      names = "--all",
      description =
          "Also list the patterns that llvm-tblgen passes over without a warning, such as those"
              + " with GISelShouldIgnore. In text, also list those that are imported.")
  boolean all;

  @Override
  protected Root choose(Root ofFile) {
    return ofFile.running(List.of(BackEnd.GLOBAL_ISEL));
  }

  @Override
  public Integer call() throws IOException {
    Analysis analysis = analyse();
    int status = reportErrors(analysis);
    String name = terminal().display(root().path());
    PatternSet patterns =
        analysis
            .patterns()
            .orElseThrow(
                () -> new CommandException(name + " defines no Target, so it has no patterns."));
    Importer importer =
        new Importer(
            Equivalents.of(analysis.records()),
            patterns.target().registers(),
            analysis.options().release(),
            List.of());
    List<DefImport> imports = withProgress(m -> DefImport.all(patterns, importer, m));
    ImportsReport report = new ImportsReport(analysis, terminal()::display, imports, all);
    if (format == Format.JSON) {
      report.writeJson(terminal().out());
    } else {
      report.writeText(terminal().out());
    }
    terminal().out().flush();
    terminal().note(report.summary());
    return status;
  }
}
