package dev.tdlens.compiler.source;

import dev.tdlens.grammar.text.SourceFile;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The files as one analysis saw them. The first answer for each path stays, whatever happens to the
 * file afterwards.
 */
public final class SourceSnapshot implements SourceProvider {
  private final SourceProvider sources;
  private final Map<Path, SourceFile> replacements;
  private final Map<Path, Optional<SourceFile>> files = new ConcurrentHashMap<>();
  private final Map<Path, List<Path>> folders = new ConcurrentHashMap<>();

  public SourceSnapshot(SourceProvider sources) {
    this(sources, Map.of());
  }

  private SourceSnapshot(SourceProvider sources, Map<Path, SourceFile> replacements) {
    this.sources = sources;
    this.replacements = replacements;
  }

  /** These files with other texts for some of them, by their canonical paths. */
  public SourceSnapshot with(Map<Path, String> texts) {
    return keeping(
        texts.entrySet().stream()
            .map(each -> new SourceFile(each.getKey(), each.getValue()))
            .toList());
  }

  /** These files, but some of them in given versions. */
  public SourceSnapshot keeping(List<SourceFile> versions) {
    Map<Path, SourceFile> kept = new HashMap<>();
    versions.forEach(file -> kept.put(file.path(), file));
    return new SourceSnapshot(this, kept);
  }

  @Override
  public Optional<SourceFile> read(Path path) {
    return files.computeIfAbsent(
        path,
        unseen -> sources.read(path).map(file -> replacements.getOrDefault(file.path(), file)));
  }

  @Override
  public List<Path> list(Path folder) {
    return folders.computeIfAbsent(folder, sources::list);
  }
}
