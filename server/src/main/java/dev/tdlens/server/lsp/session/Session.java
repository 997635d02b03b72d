package dev.tdlens.server.lsp.session;

import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.source.CompileOptions;
import dev.tdlens.compiler.source.ParseCache;
import dev.tdlens.compiler.source.ProgramLoader;
import dev.tdlens.grammar.text.SourceFile;
import dev.tdlens.server.fix.FixTrial;
import dev.tdlens.server.lsp.index.NameSearch;
import dev.tdlens.server.lsp.index.ProgramIndex;
import dev.tdlens.server.lsp.index.Vocabulary;
import dev.tdlens.server.workspace.CppFolders;
import dev.tdlens.server.workspace.Root;
import dev.tdlens.server.workspace.Sources;
import dev.tdlens.server.workspace.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The open documents and their analyses, as requests see them. Changes return at once and start
 * their work in the background. Any thread may call it.
 */
public final class Session {
  private final Workspace workspace;
  private final Sources sources;
  private final ParseCache parses = new ParseCache();
  private final Vocabulary vocabulary = new Vocabulary();
  private final Roster roster;
  private final RootChoices choices;
  private final Upkeep upkeep;

  public Session(Workspace workspace, Threads threads, SessionListener listener) {
    this.workspace = workspace;
    this.sources = workspace.sources();
    this.roster = new Roster(sources, parses, threads, listener);
    this.choices = new RootChoices(workspace, roster);
    this.upkeep = new Upkeep(workspace, roster, choices, threads.upkeep, listener);
  }

  /** Starts following changes on disk and evicting idle roots. */
  public void startUpkeep() {
    upkeep.start();
  }

  /** Cancels all analyses. */
  public void stop() {
    roster.workers().forEach(RootWorker::sleep);
  }

  /** Opens a document, or replaces its text. The path is canonical. */
  public void update(Path path, int version, String text) {
    if (CppFolders.isCpp(path)) {
      roster.updateCpp(path, version, text);
    } else if (roster.update(path, version, text)) {
      upkeep.opened(path);
    } else {
      upkeep.edited(path);
    }
  }

  public void close(Path path) {
    roster.close(path);
  }

  /** Announces that files were made, changed or deleted on disk. */
  public void changedOnDisk(List<Path> paths) {
    paths.forEach(sources::changed);
    upkeep.changedOnDisk();
  }

  public Optional<Document> document(Path path) {
    return roster.document(path);
  }

  /** What to answer a request about a file from; nothing if it cannot be read. */
  public Optional<Snapshot> snapshot(Path path, Monitor monitor) {
    return choices.workerOf(path).flatMap(worker -> snapshot(path, worker, monitor));
  }

  private Optional<Snapshot> snapshot(Path path, RootWorker worker, Monitor monitor) {
    Root root = worker.root();
    ProgramIndex whole = worker.index();
    // An edit may have cut the file off from its root, which is found anew only a little later.
    ProgramIndex index = whole.file(path).isPresent() ? whole : indexAlone(path, root.options());
    return index
        .file(path)
        .map(
            file -> {
              Function<List<Path>, NameSearch> search =
                  files ->
                      new NameSearch(
                          file.file(), index, neighbours(files, worker), vocabulary, monitor);
              return new Snapshot(worker.latest(), index, file, sources, search, monitor);
            });
  }

  private ProgramIndex indexAlone(Path path, CompileOptions like) {
    CompileOptions options =
        new CompileOptions(path, like.includeDirs(), like.macros(), like.release());
    return new ProgramIndex(
        new ProgramLoader(parses).load(sources, options, Monitor.NONE), options);
  }

  /**
   * The names of the other roots that hold some files. They are parsed, and never analysed for it.
   */
  private List<ProgramIndex> neighbours(List<Path> files, RootWorker worker) {
    Root own = worker.root();
    return files.stream()
        .filter(file -> !own.belongsToLlvm(file))
        .flatMap(file -> choices.knownCandidates(file).stream())
        .filter(root -> !root.path().equals(own.path()))
        .map(worker::neighbour)
        .distinct()
        .toList();
  }

  /** Like {@link #snapshot}, once the analysis is up to date. */
  public Optional<Snapshot> awaitAnalysis(Path path, Monitor monitor) {
    return await(path, monitor, worker -> worker.awaitResults(monitor));
  }

  /** Like {@link #snapshot}, once the analysis is up to date and its table is built. */
  public Optional<Snapshot> awaitTable(Path path, Monitor monitor) {
    return await(path, monitor, worker -> worker.awaitTable(monitor));
  }

  /** A file's text, whether or not it is open. */
  public Optional<SourceFile> text(Path path) {
    return sources.read(path);
  }

  /**
   * The analysed description to which a C++ file belongs. Most names in C++ are none of its own, so
   * it is not analysed unless its text has the namespace that is asked about.
   */
  public Optional<Snapshot> awaitDescription(Path cpp, String namespace, Monitor monitor) {
    Path home = CppFolders.homeOf(cpp);
    Stream<Path> atWork =
        roster.workers().stream()
            .map(worker -> worker.root().path())
            .filter(root -> home.equals(root.getParent()));
    Pattern declared = Pattern.compile("(\"|\\bdef\\s+)" + Pattern.quote(namespace) + "\\b");
    return sources.list(home).stream()
        .filter(file -> file.toString().endsWith(".td"))
        .filter(
            file ->
                sources
                    .read(file)
                    .filter(found -> declared.matcher(found.text()).find())
                    .isPresent())
        .findFirst()
        .map(declaring -> atWork.findFirst().orElse(declaring))
        .flatMap(file -> awaitAnalysis(file, monitor));
  }

  private Optional<Snapshot> await(
      Path path, Monitor monitor, Function<RootWorker, Optional<Results>> wait) {
    Optional<RootWorker> worker = choices.workerOf(path);
    while (worker.isPresent()) {
      Optional<Results> ready = wait.apply(worker.get());
      Optional<Snapshot> snapshot = snapshot(path, worker.get(), monitor);
      if (snapshot.isEmpty() || snapshot.get().results().equals(ready)) {
        return snapshot;
      }
    }
    return Optional.empty();
  }

  /**
   * The syntax of each root that is awake, with its last results. With no file open, the roots in
   * the workspace's folders serve.
   */
  public List<Snapshot> awakeRoots(List<Path> folders) {
    List<Path> open = roster.openPaths();
    // A document that has only just been opened has no root yet.
    Stream<Path> rootless =
        open.isEmpty()
            ? folders.stream().flatMap(this::anyDescriptionIn)
            : open.stream().filter(path -> roster.workerOf(path).isEmpty());
    rootless.forEach(choices::assign);
    return roster.awake().stream()
        .flatMap(worker -> snapshot(worker.root().path(), worker, Monitor.NONE).stream())
        .toList();
  }

  private Stream<Path> anyDescriptionIn(Path folder) {
    return sources.list(folder).stream().filter(file -> file.toString().endsWith(".td")).limit(1);
  }

  /** Tries the fixes of a snapshot's analysis, also in the other roots that are at work. */
  public Optional<FixTrial> trialFor(Snapshot snapshot) {
    List<Root> known = roster.workers().stream().map(RootWorker::root).toList();
    return snapshot
        .results()
        .map(
            last ->
                last.trial(
                    () ->
                        new FixTrial(
                            snapshot.root(), last.analysis(), Set.of(), workspace, known)));
  }

  public Optional<Status> status(Path path) {
    return choices.workerOf(path).map(RootWorker::status);
  }

  public List<Root> rootsOf(Path path) {
    return choices.candidates(path);
  }

  /** Analyses a file, and all others of that root, in another of its roots. */
  public boolean chooseRoot(Path path, Path root) {
    return choices.choose(path, root);
  }
}
