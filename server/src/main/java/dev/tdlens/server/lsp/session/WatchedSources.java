package dev.tdlens.server.lsp.session;

import dev.tdlens.compiler.source.SourceProvider;
import dev.tdlens.grammar.text.SourceFile;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Remembers what one root has read, or failed to find, and tells when any of it has changed. */
final class WatchedSources implements SourceProvider {
  private final SourceProvider sources;
  private final Map<Path, Optional<SourceFile>> reads = new HashMap<>();
  private final Map<Path, List<Path>> listings = new HashMap<>();
  private final Map<Path, SourceFile> byCanonicalPath = new HashMap<>();

  WatchedSources(SourceProvider sources) {
    this.sources = sources;
  }

  @Override
  public synchronized Optional<SourceFile> read(Path path) {
    Optional<SourceFile> file = sources.read(path);
    reads.put(path, file);
    file.ifPresent(found -> byCanonicalPath.put(found.path(), found));
    return file;
  }

  @Override
  public synchronized List<Path> list(Path folder) {
    List<Path> files = sources.list(folder);
    listings.put(folder, files);
    return files;
  }

  synchronized boolean hasRead(Path canonical) {
    return byCanonicalPath.containsKey(canonical);
  }

  /** Whether the version of a file that was read last is not this one. */
  synchronized boolean isOutdatedBy(SourceFile file) {
    return byCanonicalPath.getOrDefault(file.path(), file) != file;
  }

  /** Looks at everything again. Each change is told once. */
  synchronized boolean refresh() {
    Map<Path, Optional<SourceFile>> oldReads = Map.copyOf(reads);
    Map<Path, List<Path>> oldListings = Map.copyOf(listings);
    oldReads.keySet().forEach(this::read);
    oldListings.keySet().forEach(this::list);
    return !reads.equals(oldReads) || !listings.equals(oldListings);
  }
}
