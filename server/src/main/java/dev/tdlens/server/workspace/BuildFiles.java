package dev.tdlens.server.workspace;

import dev.tdlens.compiler.diagnostic.BackEnd;
import dev.tdlens.compiler.diagnostic.Build;
import dev.tdlens.grammar.text.SourceFile;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a CMake build says about which files it gives to TableGen, and with which includes. */
final class BuildFiles {
  private static final String COMMANDS = "tablegen_compile_commands.yml";

  /** One entry, in the only form that LLVM's CMake writes. */
  private static final Pattern COMMAND =
      Pattern.compile("filepath:\\s*\"([^\"\\n]*)\"\\s*includes:\\s*\"([^\"\\n]*)\"");

  /** A command that names the root, or one that runs TableGen on it. */
  private static final Pattern CMAKE =
      Pattern.compile(
          "^\\s*(?:(?i:set)\\s*\\(\\s*LLVM_TARGET_DEFINITIONS\\s+\"?"
              + "(?:\\$\\{CMAKE_CURRENT_(?:SOURCE|LIST)_DIR}/)?(?<root>[^\")\\n]+?)\"?\\s*"
              + "|(?i:tablegen)\\s*\\((?<arguments>[^)]*))\\)",
          Pattern.MULTILINE);

  private static final Pattern CMAKE_COMMENT = Pattern.compile("(?s)#\\[(=*)\\[.*?]\\1]|#[^\\n]*");

  private BuildFiles() {}

  /** The roots that a folder's CMakeLists.txt names, each with the runs that it makes on them. */
  static Map<Path, List<Build.Run>> runsByRoot(Sources sources, Path folder) {
    String text = sources.read(folder.resolve("CMakeLists.txt")).map(SourceFile::text).orElse("");
    Map<Path, List<Build.Run>> byRoot = new LinkedHashMap<>();
    List<Build.Run> runs = new ArrayList<>();
    Matcher command = CMAKE.matcher(CMAKE_COMMENT.matcher(text).replaceAll(""));
    while (command.find()) {
      String root = command.group("root");
      if (root == null) {
        run(command.group("arguments")).ifPresent(runs::add);
      } else {
        runs =
            resolve(folder, root.contains("$") ? "" : root)
                .map(
                    path -> byRoot.computeIfAbsent(Sources.canonical(path), k -> new ArrayList<>()))
                .orElseGet(ArrayList::new);
      }
    }
    return byRoot;
  }

  /** The run of a back end that tdlens knows, with one dash before each of its options. */
  private static Optional<Build.Run> run(String arguments) {
    List<String> options =
        Pattern.compile("[\\s\"]+")
            .splitAsStream(arguments)
            .filter(word -> word.startsWith("-"))
            .map(word -> word.replaceFirst("^--", "-"))
            .toList();
    return options.stream()
        .filter(option -> option.startsWith("-gen-"))
        .flatMap(option -> BackEnd.named(option.substring("-gen-".length())).stream())
        .map(backEnd -> new Build.Run(backEnd, options))
        .findFirst();
  }

  /** The nearest compile commands: in the folder or one above it, or in a build folder there. */
  static Optional<SourceFile> findCommands(Sources sources, Path folder) {
    for (Path above = folder; above != null; above = above.getParent()) {
      for (String build : List.of("", "build", "cmake-build-debug", "cmake-build-release")) {
        Path candidate = above.resolve(build).resolve(COMMANDS);
        if (Files.exists(candidate)) {
          return sources.read(candidate);
        }
      }
    }
    return Optional.empty();
  }

  /** Each file that the build compiles, with its include folders. */
  static Map<Path, List<Path>> readCommands(SourceFile commands) {
    Path folder = Folders.of(commands.path());
    Map<Path, List<Path>> includesByRoot = new LinkedHashMap<>();
    Matcher command = COMMAND.matcher(commands.text());
    while (command.find()) {
      List<Path> includes =
          Pattern.compile(";")
              .splitAsStream(command.group(2))
              .flatMap(name -> resolve(folder, name).stream())
              .toList();
      resolve(folder, command.group(1))
          .ifPresent(root -> includesByRoot.putIfAbsent(Sources.canonical(root), includes));
    }
    return includesByRoot;
  }

  static Optional<Path> resolve(Path folder, String name) {
    try {
      return name.isEmpty() ? Optional.empty() : Optional.of(folder.resolve(name));
    } catch (InvalidPathException notAPath) {
      return Optional.empty();
    }
  }
}
