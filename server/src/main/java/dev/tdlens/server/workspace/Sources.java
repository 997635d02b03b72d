package dev.tdlens.server.workspace;

import dev.tdlens.compiler.source.SourceProvider;
import dev.tdlens.grammar.text.ByteText;
import dev.tdlens.grammar.text.SourceFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The files on disk, overlaid with an editor's unsaved buffers. Every read checks the file's time
 * and size, so changes on disk are seen without being announced.
 */
public final class Sources implements SourceProvider {
  /** Reading stops here, past the largest file that the compiler accepts. */
  private static final int MOST_BYTES = 96 << 20;

  private record Stamp(FileTime modified, long size) {}

  /** A version of a file. It has no stamp if it must be compared with the disk before reuse. */
  private record Version(SourceFile file, @Nullable Stamp stamp, boolean buffer) {}

  private final Map<Path, Version> versions = new HashMap<>();

  /** The last part of the path of each buffer so far, whose file need not exist. */
  private final Set<Path> bufferNames = new HashSet<>();

  /** The one name of a file: absolute, with links resolved as far as the path exists. */
  public static Path canonical(Path path) {
    Path absolute = path.toAbsolutePath();
    try {
      return absolute.toRealPath();
    } catch (IOException missing) {
      Path parent = absolute.getParent();
      return parent == null
          ? absolute
          : canonical(parent).resolve(absolute.getFileName()).normalize();
    }
  }

  /** Makes a buffer's text stand for the file until {@link #close}. */
  public synchronized SourceFile open(Path path, String text) {
    Path name = canonical(path);
    bufferNames.add(name.getFileName());
    return remember(name, text, null, true);
  }

  /** Lets the disk speak for the file again. */
  public synchronized void close(Path path) {
    versions.computeIfPresent(canonical(path), (key, old) -> new Version(old.file(), null, false));
  }

  /** Announces a change on disk, which may have kept the file's time and size. */
  public synchronized void changed(Path path) {
    versions.computeIfPresent(
        canonical(path), (key, old) -> new Version(old.file(), null, old.buffer()));
  }

  @Override
  public synchronized Optional<SourceFile> read(Path path) {
    if (BuiltinIncludes.holds(path)) {
      return BuiltinIncludes.read(path);
    }
    // Most places at which an include is looked for hold nothing, and are slow to resolve.
    if (!bufferNames.contains(path.getFileName()) && !path.toFile().exists()) {
      return Optional.empty();
    }
    Path name = canonical(path);
    Version known = versions.get(name);
    if (known != null && known.buffer()) {
      return Optional.of(known.file());
    }
    try {
      BasicFileAttributes attributes = Files.readAttributes(name, BasicFileAttributes.class);
      if (!attributes.isRegularFile()) {
        return Optional.empty();
      }
      Stamp stamp = new Stamp(attributes.lastModifiedTime(), attributes.size());
      if (known != null && stamp.equals(known.stamp())) {
        return Optional.of(known.file());
      }
      try (InputStream in = Files.newInputStream(name)) {
        byte[] bytes = in.readNBytes((int) Math.min(attributes.size(), MOST_BYTES));
        return Optional.of(remember(name, ByteText.decode(bytes), stamp, false));
      }
    } catch (IOException unreadable) {
      versions.remove(name);
      return Optional.empty();
    }
  }

  private SourceFile remember(Path name, String text, @Nullable Stamp stamp, boolean buffer) {
    Version known = versions.get(name);
    SourceFile fresh = new SourceFile(name, text);
    SourceFile file =
        known != null && known.file().text().equals(fresh.text()) ? known.file() : fresh;
    versions.put(name, new Version(file, stamp, buffer));
    return file;
  }

  @Override
  public synchronized List<Path> list(Path folder) {
    Path name = canonical(folder);
    SortedSet<Path> files = new TreeSet<>(entriesOf(name));
    files.removeIf(file -> !Files.isRegularFile(file));
    versions.forEach(
        (path, version) -> {
          if (version.buffer() && name.equals(path.getParent())) {
            files.add(path);
          }
        });
    return List.copyOf(files);
  }

  /** The files and folders in a folder on disk, sorted; none if it cannot be read. */
  static List<Path> entriesOf(Path folder) {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.sorted().toList();
    } catch (IOException | UncheckedIOException unreadable) {
      return List.of();
    }
  }
}
