package dev.tdlens.compiler.source;

import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.grammar.parse.ParsedFile;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.BiPredicate;

/**
 * Loads one root again and again, parsing only what changed since the last time. One thread at a
 * time may use it.
 */
public final class ProgramLoader {
  private final ParseCache shared;
  private Map<ParseCache.Key, ParsedFile> previous = Map.of();

  public ProgramLoader(ParseCache shared) {
    this.shared = shared;
  }

  /** A loader that starts from this one's parses, and keeps its own to itself. */
  public ProgramLoader fork() {
    ProgramLoader fork = new ProgramLoader(new ParseCache());
    fork.previous = previous;
    return fork;
  }

  /** A root that cannot be read gives an empty program with one error. */
  public Program load(SourceProvider sources, CompileOptions options, Monitor monitor) {
    return load(sources, options, monitor, (includer, include) -> false);
  }

  /** The same, with some includes of some files taken to be empty, and not read. */
  public Program load(
      SourceProvider sources,
      CompileOptions options,
      Monitor monitor,
      BiPredicate<Path, String> omitted) {
    IncludeWalk walk =
        new IncludeWalk(
            sources,
            options,
            monitor,
            omitted,
            key -> previous.containsKey(key) ? previous.get(key) : shared.get(key));
    Program program = walk.run();
    previous = walk.parses();
    previous.forEach(shared::put);
    return program;
  }
}
