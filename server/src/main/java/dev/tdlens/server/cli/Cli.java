package dev.tdlens.server.cli;

import dev.tdlens.compiler.thread.Workers;
import dev.tdlens.server.workspace.WorkspaceException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** Parses a command line, runs the command, and turns every failure into a message. */
@Command(
    name = "tdlens",
    description = "Shows what the patterns of an LLVM target description will really do.",
    synopsisSubcommandLabel = "COMMAND",
    footer = "%nExit status: 0 nothing to report, 1 findings, 2 the tool could not do its job.")
public final class Cli {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean showVersion;

  private final Terminal terminal;
  private final Map<String, Class<?>> commands;

  /** Each command is a picocli command that is also a {@code Callable<Integer>}. */
  public Cli(Terminal terminal, Map<String, Class<?>> commands) {
    this.terminal = terminal;
    this.commands = commands;
  }

  /** The version of tdlens, as the jar's manifest gives it. */
  public static String version() {
    return Objects.requireNonNullElse(Cli.class.getPackage().getImplementationVersion(), "dev");
  }

  Terminal terminal() {
    return terminal;
  }

  public int run(String... args) {
    FutureTask<Integer> work = new FutureTask<>(() -> execute(args));
    Workers.threads("command").newThread(work).start();
    try {
      return work.get();
    } catch (ExecutionException e) {
      return fail(Objects.requireNonNullElse(e.getCause(), e));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return ExitStatus.FAILED;
    }
  }

  private int execute(String[] args) throws IOException {
    CommandLine line = commandLine(args);
    ParseResult parsed = line.parseArgs(args);
    if (!parsed.hasSubcommand() && !help && !showVersion) {
      line.usage(terminal.err());
      return ExitStatus.FAILED;
    }
    int status = new CommandLine.RunLast().execute(parsed);
    terminal.out().flush();
    return status;
  }

  private CommandLine commandLine(String[] args) {
    // Picocli would otherwise search the class path for Groovy and load java.sql and java.time.
    System.setProperty("picocli.disable.closures", "true");
    System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
    CommandLine line = new CommandLine(this);
    line.getCommandSpec().version("tdlens " + version());
    // Reflecting on a command takes time, so only the one that is asked for is looked at.
    Class<?> named = args.length == 0 ? null : commands.get(args[0]);
    if (named != null) {
      line.addSubcommand(args[0], named);
    } else {
      commands.forEach(line::addSubcommand);
    }
    return line.setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setOverwrittenOptionsAllowed(true)
        .setOut(new PrintWriter(terminal.out()))
        .setErr(terminal.err());
  }

  private int fail(Throwable thrown) {
    Throwable cause = thrown;
    while (isWrapper(cause) && cause.getCause() != null) {
      cause = cause.getCause();
    }
    if (cause instanceof ParameterException mistake) {
      terminal.note(String.valueOf(mistake.getMessage()));
      UnmatchedArgumentException.printSuggestions(mistake, terminal.err());
      String command = mistake.getCommandLine().getCommandSpec().qualifiedName();
      terminal.note("see '" + command + " --help'.");
    } else if (!(cause instanceof IOException && "Broken pipe".equals(cause.getMessage()))) {
      terminal.note(describe(cause));
    }
    if (System.getenv("TDLENS_DEBUG") != null) {
      cause.printStackTrace(terminal.err());
    }
    terminal.err().flush();
    return ExitStatus.FAILED;
  }

  private static boolean isWrapper(Throwable thrown) {
    return thrown instanceof CommandLine.ExecutionException
        || thrown instanceof UncheckedIOException
        || thrown instanceof CompletionException;
  }

  private static String describe(Throwable cause) {
    if (cause instanceof CommandException || cause instanceof WorkspaceException) {
      return String.valueOf(cause.getMessage());
    } else if (cause instanceof OutOfMemoryError) {
      return "out of memory with a heap of %d MB. Allow more with TDLENS_JAVA_OPTS=-Xmx8g."
          .formatted(Runtime.getRuntime().maxMemory() >> 20);
    } else if (cause instanceof StackOverflowError) {
      return "the input is nested too deeply to analyse.";
    } else if (cause instanceof IOException) {
      return "input or output failed: " + cause.getMessage();
    }
    return "internal error: "
        + cause
        + ". This is a bug in tdlens; TDLENS_DEBUG=1 prints the details for a report.";
  }
}
