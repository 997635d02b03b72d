package dev.tdlens.server;

import dev.tdlens.compiler.check.Checker;
import dev.tdlens.compiler.thread.Workers;
import dev.tdlens.server.cli.Cli;
import dev.tdlens.server.cli.ExplainCommand;
import dev.tdlens.server.cli.ImportsCommand;
import dev.tdlens.server.cli.LintCommand;
import dev.tdlens.server.cli.LspCommand;
import dev.tdlens.server.cli.ProveCommand;
import dev.tdlens.server.cli.RecordsCommand;
import dev.tdlens.server.cli.SelectCommand;
import dev.tdlens.server.cli.TableCommand;
import dev.tdlens.server.cli.Terminal;
import dev.tdlens.server.cli.TraceCommand;
import dev.tdlens.server.cli.replay.CoverageCommand;
import dev.tdlens.server.cli.replay.DiffCommand;
import dev.tdlens.server.cli.replay.ImpactCommand;
import dev.tdlens.server.cli.replay.RecordCommand;
import java.util.LinkedHashMap;
import java.util.Map;

/** The {@code tdlens} command. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    if (Launcher.isWaiting()) {
      Launcher.endWithIt();
    }
    // The rules take as long to load as the command line takes to read.
    Workers.prefetch(Checker::new);
    int status = run(Terminal.ofProcess(), args);
    System.exit(Launcher.isWaiting() ? Launcher.encode(status) : status);
  }

  /** Runs one command line and gives its exit status. */
  public static int run(Terminal terminal, String... args) {
    Map<String, Class<?>> commands = new LinkedHashMap<>();
    commands.put("lint", LintCommand.class);
    commands.put("records", RecordsCommand.class);
    commands.put("table", TableCommand.class);
    commands.put("imports", ImportsCommand.class);
    commands.put("select", SelectCommand.class);
    commands.put("trace", TraceCommand.class);
    commands.put("record", RecordCommand.class);
    commands.put("impact", ImpactCommand.class);
    commands.put("coverage", CoverageCommand.class);
    commands.put("diff", DiffCommand.class);
    commands.put("prove", ProveCommand.class);
    commands.put("explain", ExplainCommand.class);
    commands.put("lsp", LspCommand.class);
    return new Cli(terminal, commands).run(args);
  }
}
