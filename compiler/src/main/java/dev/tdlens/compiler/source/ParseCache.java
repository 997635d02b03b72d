package dev.tdlens.compiler.source;

import dev.tdlens.grammar.parse.ParsedFile;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Lets the loaders of several roots share their parses of common files. A parse stays for as long
 * as some loader or program holds it. Any thread may use the cache.
 */
public final class ParseCache {
  /** A file, and how often the same program has included it before. */
  record Key(Path path, int occurrence) {
    // Written out, since bootstrapping the generated methods is a visible share of a cold run.
    @Override
    public boolean equals(Object other) {
      return other instanceof Key that && occurrence == that.occurrence && path.equals(that.path);
    }

    @Override
    public int hashCode() {
      return path.hashCode() + occurrence;
    }
  }

  private final Map<Key, WeakReference<ParsedFile>> parses = new ConcurrentHashMap<>();

  @Nullable ParsedFile get(Key key) {
    WeakReference<ParsedFile> parse = parses.get(key);
    return parse == null ? null : parse.get();
  }

  void put(Key key, ParsedFile parse) {
    if (get(key) != parse) {
      parses.put(key, new WeakReference<>(parse));
    }
  }
}
