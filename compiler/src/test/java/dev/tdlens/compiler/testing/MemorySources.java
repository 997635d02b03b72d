package dev.tdlens.compiler.testing;

import dev.tdlens.compiler.release.LlvmRelease;
import dev.tdlens.compiler.source.CompileOptions;
import dev.tdlens.compiler.source.SourceProvider;
import dev.tdlens.grammar.text.SourceFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Files that a test writes, on top of those on disk. Relative names are in {@link #FOLDER}. */
public final class MemorySources implements SourceProvider {
  /** A folder that does not exist on disk. */
  public static final Path FOLDER = Path.of("/in-memory").toAbsolutePath();

  /** The root that {@link #options} compiles. */
  public static final String ROOT = "root.td";

  private final Map<Path, SourceFile> files = new ConcurrentHashMap<>();

  /** Options for {@link #ROOT}, under the newest release. */
  public static CompileOptions options(Path... includeDirs) {
    return options(LlvmRelease.BUILT_IN, includeDirs);
  }

  public static CompileOptions options(LlvmRelease release, Path... includeDirs) {
    return new CompileOptions(FOLDER.resolve(ROOT), List.of(includeDirs), Set.of(), release);
  }

  public MemorySources put(String name, String text) {
    return put(FOLDER.resolve(name), text);
  }

  public MemorySources put(Path path, String text) {
    files.compute(
        path.normalize(),
        (key, old) -> old != null && old.text().equals(text) ? old : new SourceFile(key, text));
    return this;
  }

  @Override
  public Optional<SourceFile> read(Path path) {
    Path key = path.normalize();
    if (!files.containsKey(key) && Files.isRegularFile(key)) {
      try {
        put(key, new String(Files.readAllBytes(key), StandardCharsets.UTF_8));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return Optional.ofNullable(files.get(key));
  }

  @Override
  public List<Path> list(Path folder) {
    Set<Path> found = new TreeSet<>();
    files.keySet().stream().filter(path -> folder.equals(path.getParent())).forEach(found::add);
    if (Files.isDirectory(folder)) {
      try (Stream<Path> onDisk = Files.list(folder)) {
        onDisk.filter(Files::isRegularFile).forEach(found::add);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return List.copyOf(found);
  }
}
