package dev.tdlens.server.workspace;

import dev.tdlens.compiler.source.SourceProvider;
import dev.tdlens.grammar.text.SourceFile;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Where a backend keeps its C++: beside the root, and in the subfolders that LLVM's targets have.
 */
public final class CppFolders {
  private static final List<String> SUBFOLDERS =
      List.of("AsmParser", "Disassembler", "GISel", "MCA", "MCTargetDesc", "TargetInfo", "Utils");

  private CppFolders() {}

  public static boolean isCpp(Path file) {
    return file.toString().matches("(?s).*\\.(cpp|cc|h|hpp)");
  }

  /** The C++ files of a root's backend, as they are now. */
  public static List<SourceFile> filesOf(Path root, SourceProvider sources) {
    Path folder = root.resolveSibling("");
    return Stream.concat(Stream.of(folder), SUBFOLDERS.stream().map(folder::resolve))
        .flatMap(each -> sources.list(each).stream())
        .filter(CppFolders::isCpp)
        .flatMap(path -> sources.read(path).stream())
        .toList();
  }

  /** The folder of the description to which a C++ file belongs. */
  public static Path homeOf(Path file) {
    Path folder = file.resolveSibling("");
    return SUBFOLDERS.contains(String.valueOf(folder.getFileName()))
        ? folder.resolveSibling("")
        : folder;
  }
}
