package dev.tdlens.compiler.source;

import dev.tdlens.compiler.cpp.fragment.Part;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.grammar.parse.ParsedFile;
import dev.tdlens.grammar.syntax.BodyItem;
import dev.tdlens.grammar.syntax.Statement;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.grammar.text.SourceFile;
import dev.tdlens.grammar.text.Span;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The program that a load yields. */
final class LoadedProgram implements Program {
  /** A parse, and what its includes bring in, by the offsets of their paths. */
  static final class LoadedPart implements Part {
    private final ParsedFile parsed;
    private final Map<Integer, LoadedPart> included;

    LoadedPart(ParsedFile parsed, Map<Integer, LoadedPart> included) {
      this.parsed = parsed;
      this.included = included;
    }

    @Override
    public ParsedFile parsed() {
      return parsed;
    }

    @Override
    public SourceFile file() {
      return parsed.file();
    }

    @Override
    public List<Statement> statements() {
      return parsed.statements();
    }

    @Override
    public List<BodyItem> bodyItems() {
      return parsed.bodyItems();
    }

    @Override
    public int includeCount() {
      return included.size();
    }

    @Override
    public @Nullable Part included(Statement.Include include) {
      Location path = parsed.locate(include.pathSpan());
      return path == null ? null : included.get(path.start());
    }
  }

  private final LoadedPart root;
  private final List<SourceFile> files;
  private final List<Diagnostic> diagnostics;
  private final @Nullable Path llvmFolder;
  private final SourceProvider sources;
  private final Map<Path, List<Part>> parts = new HashMap<>();

  LoadedProgram(
      LoadedPart root,
      List<SourceFile> files,
      List<Diagnostic> diagnostics,
      @Nullable Path llvmFolder,
      SourceProvider sources) {
    this.root = root;
    this.files = files;
    this.diagnostics = diagnostics;
    this.llvmFolder = llvmFolder;
    this.sources = sources;
    index(root);
  }

  private void index(LoadedPart part) {
    parts.computeIfAbsent(part.file().path(), unused -> new ArrayList<>()).add(part);
    for (LoadedPart child : part.included.values()) {
      index(child);
    }
  }

  @Override
  public Part root() {
    return root;
  }

  @Override
  public List<SourceFile> files() {
    return files;
  }

  @Override
  public List<Part> partsOf(Path file) {
    return List.copyOf(parts.getOrDefault(file, List.of()));
  }

  @Override
  public boolean belongsToLlvm(Path file) {
    return llvmFolder != null && file.startsWith(llvmFolder);
  }

  @Override
  public List<Diagnostic> diagnostics() {
    return diagnostics;
  }

  @Override
  public Location locate(Span span) {
    Path path = span.anchor().path();
    List<Part> candidates = parts.getOrDefault(path, List.of());
    if (span.anchor().isStartOfFile()) {
      SourceFile file =
          candidates.isEmpty()
              ? sources.read(path).orElseGet(() -> new SourceFile(path, ""))
              : candidates.get(0).file();
      int length = file.text().length();
      return new Location(file, Math.min(span.start(), length), Math.min(span.end(), length));
    }
    for (Part part : candidates) {
      Location location = part.parsed().locate(span);
      if (location != null) {
        return location;
      }
    }
    throw new IllegalArgumentException("The span is from another version of " + path);
  }
}
