package dev.tdlens.server.workspace;

import dev.tdlens.compiler.release.LlvmRelease;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The LLVM installations of this machine. They are looked at, never run. */
final class Installations {
  /** Folders in which package managers give each release a prefix whose name starts with llvm. */
  private static final List<String> SHELVES =
      List.of(
          "/usr/lib",
          "/usr/lib64",
          "/usr/local",
          "/usr/local/opt",
          "/opt",
          "/opt/homebrew/opt",
          "/opt/local/libexec");

  private Installations() {}

  /** The include folders that may belong to an LLVM, those of the tools on the path first. */
  static List<Path> includeFolders() {
    List<Path> prefixes = new ArrayList<>();
    Pattern.compile(File.pathSeparator)
        .splitAsStream(Objects.requireNonNullElse(System.getenv("PATH"), ""))
        .flatMap(bin -> BuildFiles.resolve(Path.of(""), bin).stream())
        .flatMap(bin -> List.of("llvm-tblgen", "llvm-tblgen.exe").stream().map(bin::resolve))
        .filter(Files::exists)
        .forEach(tool -> prefixes.add(Folders.of(Folders.of(Sources.canonical(tool)))));
    for (String shelf : SHELVES) {
      Sources.entriesOf(Path.of(shelf)).stream()
          .filter(entry -> Folders.nameOf(entry).startsWith("llvm"))
          .forEach(prefixes::add);
    }
    prefixes.addAll(List.of(Path.of("/usr"), Path.of("/usr/local")));
    return prefixes.stream().map(prefix -> prefix.resolve("include")).distinct().toList();
  }

  /** The installation of the wanted release or, with no wish, the nearest to the newest known. */
  static Optional<LlvmIncludes> choose(
      Sources sources, List<Path> folders, @Nullable Integer wanted) {
    return folders.stream()
        .flatMap(folder -> LlvmIncludes.among(sources, List.of(folder)).stream())
        .filter(llvm -> wanted == null || wanted == llvm.release())
        .filter(llvm -> llvm.release() >= LlvmRelease.OLDEST.major())
        .min(
            Comparator.comparingInt(llvm -> Math.abs(llvm.release() - LlvmRelease.NEWEST.major())));
  }
}
