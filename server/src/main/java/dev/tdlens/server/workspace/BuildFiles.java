package dev.tdlens.server.workspace;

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

  private static final Pattern DEFINITIONS =
      Pattern.compile(
          "^\\s*(?i:set)\\s*\\(\\s*LLVM_TARGET_DEFINITIONS\\s+\"?"
              + "(?:\\$\\{CMAKE_CURRENT_(?:SOURCE|LIST)_DIR}/)?([^\"$)\\n]+?)\"?\\s*\\)",
          Pattern.MULTILINE);

  private BuildFiles() {}

  /** The files that a folder's CMakeLists.txt names as LLVM_TARGET_DEFINITIONS. */
  static List<Path> targetDefinitions(Sources sources, Path folder) {
    List<Path> roots = new ArrayList<>();
    Optional<SourceFile> lists = sources.read(folder.resolve("CMakeLists.txt"));
    if (lists.isPresent()) {
      Matcher set = DEFINITIONS.matcher(lists.get().text());
      while (set.find()) {
        resolve(folder, set.group(1)).map(Sources::canonical).ifPresent(roots::add);
      }
    }
    return roots;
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
