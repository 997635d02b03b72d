package dev.tdlens.compiler.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tdlens.compiler.release.LlvmRelease;
import dev.tdlens.compiler.source.CompileOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The LLVM that the environment names.
 *
 * @param source the {@code llvm} folder of a checkout, from {@code TDLENS_TEST_LLVM}
 * @param bin the folder of that release's tools, from {@code TDLENS_TEST_LLVM_BIN}
 */
public record RealLlvm(Path source, Path bin) {
  static final String SOURCE = "TDLENS_TEST_LLVM";
  static final String BIN = "TDLENS_TEST_LLVM_BIN";

  /** A comma-separated choice of targets; without it, all are tested. */
  private static final String TARGETS = "TDLENS_TEST_TARGETS";

  /** What a tool printed. */
  public record Output(int status, String out, String err) {}

  /** The LLVM to compare with. Without one, the calling test is skipped and says so. */
  public static RealLlvm require() {
    String source = System.getenv(SOURCE);
    String bin = System.getenv(BIN);
    if (source == null || bin == null) {
      String notice = "Skipped: this test needs a real LLVM. Set " + SOURCE + " and " + BIN + ".";
      System.err.println(notice);
      assumeTrue(false, notice);
    }
    return new RealLlvm(Path.of(source).toAbsolutePath(), Path.of(bin).toAbsolutePath());
  }

  public LlvmRelease release() {
    Matcher version =
        Pattern.compile("version (\\d+)").matcher(run(tool("llvm-tblgen", "--version")).out());
    if (!version.find()) {
      throw new IllegalStateException("llvm-tblgen in " + bin + " does not tell its version");
    }
    return new LlvmRelease(Integer.parseInt(version.group(1)));
  }

  public Path includeDir() {
    return source.resolve("include");
  }

  /** The names of the targets to test, sorted. */
  public List<String> targets() {
    String chosen = System.getenv(TARGETS);
    if (chosen != null) {
      return List.of(chosen.split(","));
    }
    try (Stream<Path> folders = Files.list(source.resolve("lib/Target"))) {
      return folders
          .filter(Files::isDirectory)
          .map(folder -> folder.getFileName().toString())
          .sorted()
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** How LLVM's build compiles a target. PowerPC alone has a root that is not named after it. */
  public CompileOptions target(String name) {
    Path root = source.resolve("lib/Target").resolve(name).resolve(name + ".td");
    return options(Files.exists(root) ? root : root.resolveSibling("PPC.td"));
  }

  /** Options for any root, with its own folder and LLVM's includes on the path. */
  public CompileOptions options(Path root) {
    Path folder = Objects.requireNonNull(root.getParent());
    return new CompileOptions(root, List.of(folder, includeDir()), Set.of(), release());
  }

  /** The command line of one of LLVM's tools. */
  public List<String> tool(String name, String... arguments) {
    List<String> command = new ArrayList<>(List.of(bin.resolve(name).toString()));
    command.addAll(List.of(arguments));
    return command;
  }

  /** The {@code llvm-tblgen} command line that corresponds to some options. */
  public List<String> tblgen(CompileOptions options, String... arguments) {
    List<String> command = tool("llvm-tblgen", arguments);
    command.add(options.root().toString());
    options.includeDirs().forEach(folder -> command.add("-I" + folder));
    options.macros().forEach(macro -> command.add("-D" + macro));
    return command;
  }

  /** Runs a command to its end. */
  public static Output run(List<String> command) {
    try {
      Path errors = Files.createTempFile("tdlens", ".err");
      try {
        Process process = new ProcessBuilder(command).redirectError(errors.toFile()).start();
        process.getOutputStream().close();
        String out = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        int status = process.onExit().join().exitValue();
        return new Output(
            status, out, new String(Files.readAllBytes(errors), StandardCharsets.UTF_8));
      } finally {
        Files.delete(errors);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
