package dev.tdlens.server.cli;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.server.workspace.Root;
import dev.tdlens.server.workspace.Sources;
import dev.tdlens.server.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.ParentCommand;

/** What all commands share: the common options, the terminal and the workspace. */
public abstract class Subcommand implements Callable<Integer> {
  @Mixin protected CommonOptions common = new CommonOptions();

  @ParentCommand private @Nullable Cli cli;

  private final Set<String> told = new HashSet<>();
  private @Nullable Workspace workspace;

  /** Does the work and gives an {@link ExitStatus}; a {@link CommandException} gives up. */
  @Override
  public abstract Integer call() throws IOException;

  protected final Terminal terminal() {
    return Objects.requireNonNull(cli).terminal();
  }

  protected final Workspace workspace() {
    if (workspace == null) {
      workspace = new Workspace(new Sources(), common.flags(terminal().folder()));
    }
    return workspace;
  }

  /** A path that the user gave, which must lead to a file or folder that can be read. */
  protected final Path existing(Path given) {
    Path path = terminal().folder().resolve(given);
    if (!Files.exists(path)) {
      throw new CommandException(given + ": no such file or folder.");
    } else if (!Files.isReadable(path)) {
      throw new CommandException(given + ": permission to read is denied.");
    }
    return path;
  }

  /** The root of a file that the user gave. */
  protected final Root rootOf(Path given) {
    Path file = existing(given);
    if (!Files.isRegularFile(file)) {
      throw new CommandException(given + " is not a file. Name a .td file.");
    }
    return workspace().rootOf(file);
  }

  /** Says how a root was compiled, where that is worth saying and has not been said. */
  protected final void tellNotes(Root root, Analysis analysis) {
    root.notes(analysis).stream().filter(told::add).forEach(terminal()::note);
  }
}
