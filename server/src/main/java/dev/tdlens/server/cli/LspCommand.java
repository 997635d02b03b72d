package dev.tdlens.server.cli;

import dev.tdlens.server.lsp.TdlensServer;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code tdlens lsp}. */
@Command(description = "Run the language server on standard input and output.")
public final class LspCommand extends Subcommand {
  @Option(names = "--stdio", hidden = true, description = "The only transport; clients pass it.")
  boolean stdio;

  @Option(
      names = "--clientProcessId",
      paramLabel = "PID",
      description = "End when the process with this ID does.")
  @Nullable Long clientProcess;

  @Override
  public Integer call() {
    // Nothing but the protocol may reach standard output.
    System.setOut(System.err);
    return TdlensServer.serve(
        workspace(),
        Cli.version(),
        clientProcess,
        System.in,
        new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)));
  }
}
