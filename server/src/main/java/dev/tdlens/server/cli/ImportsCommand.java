package dev.tdlens.server.cli;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.diagnostic.BackEnd;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.isel.global.DefImport;
import dev.tdlens.compiler.isel.global.EntryImport;
import dev.tdlens.compiler.isel.global.Importer;
import dev.tdlens.compiler.isel.pattern.tree.PatternSet;
import dev.tdlens.server.cli.report.ImportsReport;
import dev.tdlens.server.workspace.Root;
import java.io.IOException;
import java.nio.file.Path;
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
    List<Path> wider = ofFile.options().build().otherRootsOf(BackEnd.GLOBAL_ISEL);
    Root chosen =
        workspace().rootsOf(ofFile.path()).stream()
            .filter(root -> wider.contains(root.path()))
            .findFirst()
            .orElse(ofFile);
    if (!chosen.equals(ofFile)) {
      terminal()
          .note(
              "the build generates GlobalISel from "
                  + terminal().display(chosen.path())
                  + ", which is read instead.");
    }
    return chosen.running(List.of(BackEnd.GLOBAL_ISEL));
  }

  @Override
  public Integer call() throws IOException {
    Analysis analysis = compile();
    int status = reportErrors(analysis);
    PatternSet patterns = patternsOf(analysis);
    Importer importer = analysis.importer(Monitor.NONE).orElseThrow();
    List<DefImport> imports = withProgress(m -> DefImport.all(patterns, importer, m));
    ImportsReport report = new ImportsReport(analysis, terminal()::display, imports, all);
    if (format == Format.JSON) {
      report.writeJson(terminal().out());
    } else {
      report.writeText(terminal().out());
    }
    terminal().out().flush();
    terminal().note(report.summary());
    if (imports.stream()
        .flatMap(each -> each.forms().stream())
        .anyMatch(EntryImport::stopsTheBuild)) {
      terminal().note("-gen-global-isel fails on some of them; lint --gen global-isel tells why.");
      return ExitStatus.FINDINGS;
    }
    return status;
  }
}
