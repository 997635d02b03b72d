package dev.tdlens.server.lsp.session;

import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.source.CompileOptions;
import dev.tdlens.compiler.source.ParseCache;
import dev.tdlens.compiler.source.Program;
import dev.tdlens.compiler.source.ProgramLoader;
import dev.tdlens.compiler.source.SourceProvider;
import dev.tdlens.server.lsp.index.ProgramIndex;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A root's syntax as it is now. It has its own loader, so it never waits for an analysis. */
final class SyntaxView {
  private final SourceProvider sources;
  private final ParseCache parses;
  private volatile Loaded loaded;

  private final class Loaded {
    final ProgramLoader loader = new ProgramLoader(parses);
    final Map<CompileOptions, ProgramIndex> neighbours = new ConcurrentHashMap<>();
    long revision = -1;
    @Nullable Program program;
    @Nullable ProgramIndex index;
  }

  SyntaxView(SourceProvider sources, ParseCache parses) {
    this.sources = sources;
    this.parses = parses;
    this.loaded = new Loaded();
  }

  /** The program at a revision of its sources, or at a later one. */
  Program program(CompileOptions options, long revision) {
    return load(loaded, options, revision);
  }

  ProgramIndex index(CompileOptions options, long revision) {
    Loaded state = loaded;
    synchronized (state) {
      Program program = load(state, options, revision);
      if (state.index == null) {
        state.index = new ProgramIndex(program, options);
      }
      return state.index;
    }
  }

  /** Another root's syntax as it is now, which is kept until this root changes. */
  ProgramIndex neighbour(CompileOptions options) {
    return loaded.neighbours.compute(
        options,
        (unused, known) ->
            known != null && isCurrent(known.program())
                ? known
                : new ProgramIndex(
                    new ProgramLoader(parses).load(sources, options, Monitor.NONE), options));
  }

  private boolean isCurrent(Program program) {
    return program.files().stream()
        .allMatch(file -> sources.read(file.path()).orElse(null) == file);
  }

  private Program load(Loaded state, CompileOptions options, long revision) {
    synchronized (state) {
      if (state.program == null || state.revision < revision) {
        state.program = state.loader.load(sources, options, Monitor.NONE);
        state.index = null;
        state.neighbours.clear();
        state.revision = revision;
      }
      return state.program;
    }
  }

  /** Lets go of everything, without waiting for a load that is under way. */
  void clear() {
    loaded = new Loaded();
  }
}
