package dev.tdlens.server.lsp.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tdlens.grammar.text.SourceFile;
import dev.tdlens.server.workspace.BuiltinIncludes;
import dev.tdlens.server.workspace.Sources;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Converts between the client's URIs and canonical paths, giving back the client's own spelling.
 */
public final class Uris {
  /** Where documents that are on no disk appear to be. */
  private static final Path UNSAVED = Path.of("/tdlens-unsaved").toAbsolutePath();

  private final Map<Path, String> spellings = new ConcurrentHashMap<>();
  private final Map<Path, Path> linkedFolders = new ConcurrentHashMap<>();
  private @Nullable Path builtinCopy;

  /** Files below a folder that is reached through a link are named through that link. */
  public void addFolder(String uri) {
    onDisk(uri).ifPresent(folder -> linkedFolders.put(Sources.canonical(folder), folder));
  }

  public void removeFolder(String uri) {
    onDisk(uri).map(Sources::canonical).ifPresent(linkedFolders::remove);
  }

  /** The canonical paths of the workspace's folders. */
  public List<Path> folders() {
    return linkedFolders.keySet().stream().sorted().toList();
  }

  public Path opened(String uri) {
    Path path = toPath(uri);
    spellings.put(path, uri);
    return path;
  }

  public Path toPath(String uri) {
    Path path =
        onDisk(uri)
            .map(Sources::canonical)
            .orElseGet(() -> UNSAVED.resolve(UUID.nameUUIDFromBytes(uri.getBytes(UTF_8)) + ".td"));
    Path copy = builtinCopy();
    return copy != null && path.startsWith(copy)
        ? BuiltinIncludes.FOLDER.resolve(copy.relativize(path))
        : path;
  }

  private static Optional<Path> onDisk(String uri) {
    try {
      // Some clients leave spaces, brackets and accents unescaped, which a URL accepts.
      URL url = new URL(uri);
      if (!url.getProtocol().equals("file")) {
        return Optional.empty();
      }
      String host = url.getHost().equals("localhost") ? "" : url.getHost();
      String escaped =
          new URI("file", host, url.getPath(), url.getQuery(), url.getRef()).toASCIIString();
      // The constructor has also escaped the client's own escapes.
      return Optional.of(Path.of(new URI(escaped.replace("%25", "%"))));
    } catch (MalformedURLException | URISyntaxException | IllegalArgumentException notAPath) {
      return Optional.empty();
    }
  }

  public String toUri(SourceFile file) {
    return BuiltinIncludes.holds(file.path())
        ? copyOut(file).toUri().toString()
        : toUri(file.path());
  }

  public String toUri(Path path) {
    return spellings.computeIfAbsent(path, this::spell);
  }

  private String spell(Path path) {
    Path named =
        linkedFolders.entrySet().stream()
            .filter(folder -> path.startsWith(folder.getKey()))
            .max(Map.Entry.comparingByKey())
            .map(folder -> folder.getValue().resolve(folder.getKey().relativize(path)))
            .orElse(path);
    return named.toUri().toString();
  }

  private synchronized @Nullable Path builtinCopy() {
    return builtinCopy;
  }

  /** An editor can show a built-in include only as a file. */
  private synchronized Path copyOut(SourceFile file) {
    if (builtinCopy == null) {
      builtinCopy = ScratchFiles.newFolder();
    }
    Path copy = builtinCopy.resolve(BuiltinIncludes.FOLDER.relativize(file.path()));
    return Files.exists(copy) ? copy : ScratchFiles.write(copy, file.text());
  }
}
