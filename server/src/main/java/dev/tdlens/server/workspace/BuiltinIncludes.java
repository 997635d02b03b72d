package dev.tdlens.server.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tdlens.compiler.release.LlvmRelease;
import dev.tdlens.grammar.text.SourceFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** The small stand-in for LLVM's include folder that ships in the jar. */
public final class BuiltinIncludes {
  /** The folder that its files appear in. It is on no disk. */
  public static final Path FOLDER = Path.of("/tdlens-builtin").toAbsolutePath();

  private static final Map<Path, Optional<SourceFile>> FILES = new ConcurrentHashMap<>();

  private BuiltinIncludes() {}

  public static boolean holds(Path path) {
    return path.normalize().startsWith(FOLDER);
  }

  /** The macros by which the files tell which releases after their own they are to follow. */
  static List<String> macrosFor(int release) {
    return IntStream.rangeClosed(LlvmRelease.BUILT_IN.major() + 1, release)
        .mapToObj(each -> "TDLENS_SINCE_" + each)
        .toList();
  }

  static Optional<SourceFile> read(Path path) {
    return FILES.computeIfAbsent(path.normalize(), BuiltinIncludes::load);
  }

  private static Optional<SourceFile> load(Path path) {
    String name = "builtin/" + FOLDER.relativize(path).toString().replace('\\', '/');
    if (!name.endsWith(".td")) {
      return Optional.empty();
    }
    try (InputStream in = BuiltinIncludes.class.getResourceAsStream(name)) {
      return in == null
          ? Optional.empty()
          : Optional.of(new SourceFile(path, new String(in.readAllBytes(), UTF_8)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
