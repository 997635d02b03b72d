package dev.tdlens.server.cli;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.Compiler;
import dev.tdlens.compiler.IntrinsicsIndex;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.source.CompileOptions;
import dev.tdlens.compiler.source.SourceProvider;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Analyses the roots of one {@code lint}. A root goes on from the one before, so that they share
 * the work on LLVM's includes, unless its includes are others.
 */
final class LintCompilers {
  private final SourceProvider sources;
  private final Optional<Path> cacheFolder;
  private @Nullable Compiler compiler;

  /** The includes and the release of the index that the compiler has; empty if it has none. */
  private List<Object> indexed = List.of();

  LintCompilers(SourceProvider sources, Optional<Path> cacheFolder) {
    this.sources = sources;
    this.cacheFolder = cacheFolder;
  }

  Analysis analyse(CompileOptions options, Monitor monitor) {
    IncludeCache cache = new IncludeCache(cacheFolder, options);
    Optional<IntrinsicsIndex> index = cache.read();
    List<Object> wanted =
        index
            .map(
                it ->
                    List.<Object>of(
                        it.hub(), options.release().major(), Arrays.hashCode(it.keys())))
            .orElse(List.of());
    if (compiler == null || (!indexed.isEmpty() && !indexed.equals(wanted))) {
      compiler = new Compiler(sources, index.orElse(IntrinsicsIndex.NONE));
      indexed = wanted;
    }
    Analysis analysis = compiler.analyse(options, monitor);
    if (index.isEmpty()) {
      cache.write(analysis);
    }
    return analysis;
  }
}
