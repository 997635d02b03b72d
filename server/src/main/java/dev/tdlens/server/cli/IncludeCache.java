package dev.tdlens.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.IntrinsicsIndex;
import dev.tdlens.compiler.source.CompileOptions;
import dev.tdlens.grammar.text.SourceFile;
import dev.tdlens.server.workspace.Sources;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;

/**
 * Keeps an {@link IntrinsicsIndex} on disk, in one file for each version of {@code Intrinsics.td}.
 * A file that is missing, damaged or made from other text counts as none, and so costs only time.
 */
final class IncludeCache {
  /** Changes with the layout of the file, and with what an index means. */
  private static final int FORMAT = 1;

  private final CompileOptions options;
  private final Optional<Path> hub;
  private final Optional<Path> file;

  IncludeCache(Optional<Path> folder, CompileOptions options) {
    this.options = options;
    hub = find(IntrinsicsIndex.HUB).map(Sources::canonical);
    file = folder.flatMap(place -> hub.flatMap(this::fileNameFor).map(place::resolve));
  }

  /** Checkouts with the same hub share a file, wherever they are. */
  private Optional<String> fileNameFor(Path hubFile) {
    try {
      byte[] text = Files.readAllBytes(hubFile);
      return Optional.of(
          "intrinsics-"
              + options.release().major()
              + "-"
              + Long.toHexString(checksum(text, text.length)));
    } catch (IOException unreadable) {
      return Optional.empty();
    }
  }

  /** The folder that the XDG base directory specification gives; none for a user without a home. */
  static Optional<Path> usualFolder() {
    return Stream.of(
            Path.of(System.getenv().getOrDefault("XDG_CACHE_HOME", "")),
            Path.of(
                System.getenv().getOrDefault("HOME", System.getProperty("user.home")), ".cache"))
        .filter(Path::isAbsolute)
        .findFirst()
        .map(folder -> folder.resolve("tdlens"));
  }

  Optional<IntrinsicsIndex> read() {
    if (file.isEmpty()) {
      return Optional.empty();
    }
    try {
      byte[] all = Files.readAllBytes(file.get());
      int length = all.length - Long.BYTES;
      if (length < 0 || ByteBuffer.wrap(all).getLong(length) != checksum(all, length)) {
        return Optional.empty();
      }
      DataInputStream in = new DataInputStream(new ByteArrayInputStream(all, 0, length));
      if (!in.readUTF().equals(maker())) {
        return Optional.empty();
      }
      for (String include : readNames(in)) {
        byte[] text = Files.readAllBytes(find(include).orElseThrow(FileNotFoundException::new));
        if (in.readLong() != checksum(text, text.length)) {
          return Optional.empty();
        }
      }
      List<String> includes = readNames(in);
      long[] keys = new long[in.available() / Long.BYTES];
      ByteBuffer.wrap(in.readAllBytes()).asLongBuffer().get(keys);
      return Optional.of(new IntrinsicsIndex(hub.orElseThrow(), includes, keys));
    } catch (IOException unusable) {
      return Optional.empty();
    }
  }

  /** Stores the index that an analysis of all the includes gives, if it can. */
  void write(Analysis analysis) {
    Path folder = file.map(Path::getParent).orElse(null);
    try {
      if (folder != null && Files.isWritable(Files.createDirectories(folder))) {
        Optional<IntrinsicsIndex.Made> made = IntrinsicsIndex.of(analysis);
        if (made.isPresent()) {
          AtomicFile.write(file.orElseThrow(), encode(made.get()));
        }
      }
    } catch (IOException | CommandException unwritable) {
      // The next run reads all the includes again.
    }
  }

  private static byte[] encode(IntrinsicsIndex.Made made) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    out.writeUTF(maker());
    writeNames(made.sources().keySet(), out);
    for (SourceFile source : made.sources().values()) {
      byte[] text = source.text().getBytes(UTF_8);
      out.writeLong(checksum(text, text.length));
    }
    writeNames(made.index().includes(), out);
    for (long key : made.index().keys()) {
      out.writeLong(key);
    }
    out.writeLong(checksum(bytes.toByteArray(), bytes.size()));
    return bytes.toByteArray();
  }

  private static String maker() {
    return "tdlens " + Cli.version() + " " + FORMAT;
  }

  private static void writeNames(Collection<String> names, DataOutputStream out)
      throws IOException {
    out.writeInt(names.size());
    for (String name : names) {
      out.writeUTF(name);
    }
  }

  private static List<String> readNames(DataInputStream in) throws IOException {
    List<String> names = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      names.add(in.readUTF());
    }
    return names;
  }

  private Optional<Path> find(String include) {
    return options.includeDirs().stream()
        .map(folder -> folder.resolve(include))
        .filter(path -> path.toFile().isFile())
        .findFirst();
  }

  private static long checksum(byte[] bytes, int length) {
    long sums = 0;
    for (Checksum sum : List.of(new CRC32(), new CRC32C())) {
      sum.update(bytes, 0, length);
      sums = sums << Integer.SIZE | sum.getValue();
    }
    return sums;
  }
}
