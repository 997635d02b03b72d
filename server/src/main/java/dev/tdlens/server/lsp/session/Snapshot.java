package dev.tdlens.server.lsp.session;

import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternSet;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.Records;
import dev.tdlens.compiler.source.Program;
import dev.tdlens.compiler.source.SourceProvider;
import dev.tdlens.grammar.syntax.Nodes;
import dev.tdlens.grammar.syntax.Statement;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.grammar.text.SourceFile;
import dev.tdlens.grammar.text.Span;
import dev.tdlens.grammar.text.TextChange;
import dev.tdlens.server.lsp.index.Declarations;
import dev.tdlens.server.lsp.index.FileIndex;
import dev.tdlens.server.lsp.index.NameSearch;
import dev.tdlens.server.lsp.index.NameTarget;
import dev.tdlens.server.lsp.index.ProgramIndex;
import dev.tdlens.server.workspace.CppFolders;
import dev.tdlens.server.workspace.Finding;
import dev.tdlens.server.workspace.Root;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What one request is answered from: the syntax as it is now, and the last finished analysis, whose
 * places are carried through the edits made since. One thread uses it.
 */
public final class Snapshot {
  private final Root root;
  private final ProgramIndex index;
  private final FileIndex file;
  private final @Nullable Results results;
  private final List<Finding> findings;
  private final SourceProvider sources;
  private final Function<List<Path>, NameSearch> search;
  private final Monitor monitor;
  private final Map<List<SourceFile>, TextChange> changes = new HashMap<>();

  Snapshot(
      RootWorker.Latest latest,
      ProgramIndex index,
      FileIndex file,
      SourceProvider sources,
      Function<List<Path>, NameSearch> search,
      Monitor monitor) {
    this.root = latest.root();
    this.index = index;
    this.file = file;
    this.results = latest.results();
    this.findings = latest.findings();
    this.sources = sources;
    this.search = search;
    this.monitor = monitor;
  }

  /** Cancels long work when the request is no longer wanted. */
  public Monitor monitor() {
    return monitor;
  }

  public Root root() {
    return root;
  }

  public ProgramIndex index() {
    return index;
  }

  public Declarations declarations() {
    return index.declarations();
  }

  /** The file that the request is about. */
  public FileIndex file() {
    return file;
  }

  /** The text that may use a symbol, in every root that holds the file where it is declared. */
  public NameSearch searchFor(NameTarget symbol) {
    return searchIn(List.of(symbol.location().file().path()));
  }

  /** The text of every root that holds one of some files. */
  public NameSearch searchIn(List<Path> files) {
    return search.apply(files);
  }

  public SourceProvider sources() {
    return sources;
  }

  /** The same for a def. */
  public NameSearch searchFor(Def def) {
    return search.apply(List.of(def.span().anchor().path()));
  }

  /** The backend's C++ as it is now. */
  public List<SourceFile> cppFiles() {
    return CppFolders.filesOf(root.path(), sources);
  }

  public Optional<Results> results() {
    return Optional.ofNullable(results);
  }

  public Optional<Records> records() {
    return results().map(last -> last.analysis().records());
  }

  public Optional<Def> def(String name) {
    return records().map(records -> records.find(name));
  }

  public Optional<PatternSet> patterns() {
    return results().flatMap(last -> last.analysis().patterns());
  }

  /** The entries that some defs have among the last analysis's patterns. */
  public List<PatternEntry> entriesOf(List<Def> defs) {
    return patterns().stream()
        .flatMap(patterns -> defs.stream().flatMap(def -> patterns.entriesOf(def).stream()))
        .toList();
  }

  /** The last analysis's findings in this file, at the places that they had then. */
  public List<Finding> findings() {
    Path path = file.file().path();
    return findings.stream().filter(f -> f.location().file().path().equals(path)).toList();
  }

  /** Where a span of the last analysis is now; nowhere if one of its ends has been edited. */
  public Optional<Location> now(Span analysed) {
    return results().flatMap(last -> now(last.analysis().program().locate(analysed)));
  }

  /** The same for a place in any version of a file. */
  public Optional<Location> now(Location old) {
    Path path = old.file().path();
    return index.program().partsOf(path).stream()
        .findFirst()
        .map(Program.Part::file)
        .or(() -> sources.read(path))
        .flatMap(current -> carry(old, current));
  }

  private Optional<Location> carry(Location place, SourceFile to) {
    if (place.file() == to) {
      return Optional.of(place);
    }
    TextChange change =
        changes.computeIfAbsent(
            List.of(place.file(), to),
            unused -> TextChange.between(place.file().text(), to.text()));
    int start = change.carry(place.start());
    int last = change.carry(Math.max(place.start(), place.end() - 1));
    int end = place.start() == place.end() ? start : last + 1;
    return start < 0 || last < 0 ? Optional.empty() : Optional.of(new Location(to, start, end));
  }

  /** The defs that a statement, or those in it, made in the last analysis. */
  public List<Def> madeBy(Statement statement) {
    Results last = results;
    Location extent =
        Nodes.children(statement).isEmpty()
            ? index.program().locate(statement.span())
            : file.extent(statement);
    Path path = extent.file().path();
    List<Program.Part> analysed =
        last == null ? List.of() : last.analysis().program().partsOf(path);
    if (last == null || analysed.isEmpty()) {
      return List.of();
    }
    return carry(extent, analysed.get(0).file())
        .map(then -> last.madeIn(path).between(then.start(), then.end()))
        .orElse(List.of());
  }
}
