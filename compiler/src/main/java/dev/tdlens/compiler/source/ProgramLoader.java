package dev.tdlens.compiler.source;

import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.grammar.parse.ParsedFile;
import java.util.Map;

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
    IncludeWalk walk =
        new IncludeWalk(
            sources,
            options,
            monitor,
            key -> previous.containsKey(key) ? previous.get(key) : shared.get(key));
    Program program = walk.run();
    previous = walk.parses();
    previous.forEach(shared::put);
    return program;
  }
}
