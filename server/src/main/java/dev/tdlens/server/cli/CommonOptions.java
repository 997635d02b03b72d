package dev.tdlens.server.cli;

import dev.tdlens.server.workspace.Flags;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that every command takes. */
public final class CommonOptions {
  @Option(names = "-I", paramLabel = "DIR", description = "Search DIR for includes.")
  List<Path> includeDirs = new ArrayList<>();

  @Option(names = "-D", paramLabel = "MACRO", description = "Define a preprocessor macro.")
  List<String> macros = new ArrayList<>();

  @Option(
      names = "--llvm",
      paramLabel = "RELEASE",
      description = "Behave as this LLVM release, such as 21 (default: that of the includes).")
  @Nullable String release;

  @Option(
      names = "--settings",
      paramLabel = "FILE",
      description = "Use these settings (default: the nearest tdlens.json).")
  @Nullable Path settings;

  @Option(
      names = "--builtin-includes",
      description = "Use the built-in Target.td without looking for LLVM.")
  boolean builtinIncludes;

  /** The options, with paths taken from a working folder. */
  public Flags flags(Path folder) {
    return new Flags(
        includeDirs.stream().map(folder::resolve).toList(),
        Set.copyOf(macros),
        release == null ? null : major(release),
        settings == null ? null : folder.resolve(settings),
        builtinIncludes);
  }

  private static int major(String release) {
    if (!release.matches("\\d{1,3}(\\..*)?")) {
      throw new CommandException("--llvm takes a release such as 22, not '" + release + "'.");
    }
    return Integer.parseInt(release.replaceFirst("\\..*", ""));
  }
}
