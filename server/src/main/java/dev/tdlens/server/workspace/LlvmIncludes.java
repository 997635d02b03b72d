package dev.tdlens.server.workspace;

import dev.tdlens.compiler.release.LlvmRelease;
import dev.tdlens.grammar.text.SourceFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A folder that holds {@code llvm/Target/Target.td}, and the release that it belongs to. */
record LlvmIncludes(Path folder, int release) {
  static final LlvmIncludes BUILTIN =
      new LlvmIncludes(BuiltinIncludes.FOLDER, LlvmRelease.BUILT_IN.major());

  private static final String TARGET = "llvm/Target/Target.td";
  private static final String NODES = "llvm/Target/TargetSelectionDAG.td";

  /** Where an installation and, by age, a checkout state their version. */
  private static final List<String> VERSION_FILES =
      List.of(
          "llvm/Config/llvm-config.h",
          "../../cmake/Modules/LLVMVersion.cmake",
          "../CMakeLists.txt");

  private static final Pattern MAJOR =
      Pattern.compile("(?:#define |set\\()LLVM_VERSION_MAJOR (\\d{1,3})");

  /** A declaration that a release was the first to have. */
  private record Landmark(int release, String file, String text) {}

  private static final List<Landmark> NEWEST_FIRST =
      List.of(
          new Landmark(24, TARGET, "class InlineBehavior"),
          new Landmark(22, TARGET, "class RegClassByHwMode"),
          new Landmark(21, NODES, "def atomic_load_nonext"),
          new Landmark(20, TARGET, "def FAKE_USE"),
          new Landmark(19, TARGET, "def CONVERGENCECTRL_ENTRY"),
          new Landmark(18, TARGET, "def JUMP_TABLE_DEBUG_INFO"),
          new Landmark(17, NODES, "def fldexp"),
          new Landmark(16, TARGET, "def MEMBARRIER"),
          new Landmark(15, TARGET, "class RegisterCategory"));

  /** The first of some folders that holds LLVM's includes. */
  static Optional<LlvmIncludes> among(Sources sources, List<Path> folders) {
    return folders.stream()
        .filter(folder -> Files.isRegularFile(folder.resolve(TARGET)))
        .findFirst()
        .map(folder -> new LlvmIncludes(folder, releaseOf(sources, folder)));
  }

  private static int releaseOf(Sources sources, Path folder) {
    for (String name : VERSION_FILES) {
      Matcher major = MAJOR.matcher(text(sources, folder, name));
      if (major.find()) {
        return Integer.parseInt(major.group(1));
      }
    }
    for (Landmark landmark : NEWEST_FIRST) {
      if (text(sources, folder, landmark.file()).contains(landmark.text())) {
        return landmark.release();
      }
    }
    return LlvmRelease.OLDEST.major();
  }

  private static String text(Sources sources, Path folder, String name) {
    return sources.read(folder.resolve(name)).map(SourceFile::text).orElse("");
  }
}
