package dev.tdlens.server.lsp.session;

import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.source.CompileOptions;
import dev.tdlens.compiler.source.ParseCache;
import dev.tdlens.compiler.source.ProgramLoader;
import dev.tdlens.grammar.text.SourceFile;
import dev.tdlens.server.lsp.index.ProgramIndex;
import dev.tdlens.server.workspace.BuiltinIncludes;
import dev.tdlens.server.workspace.Root;
import dev.tdlens.server.workspace.Sources;
import dev.tdlens.server.workspace.Workspace;
import dev.tdlens.server.workspace.WorkspaceException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * The open documents and the roots that they belong to. Changes return at once and start their work
 * in the background. Any thread may call it.
 */
public final class Session {
  /** How often the disk is looked at, for clients that watch no files, or not all that matter. */
  private static final Duration UPKEEP = Duration.ofSeconds(2);

  private final Workspace workspace;
  private final Sources sources;
  private final RootChoices choices;
  private final RootWorker.Services services;
  private final Map<Path, Document> documents = new LinkedHashMap<>();
  private final Map<Path, RootWorker> workers = new LinkedHashMap<>();
  private final Map<Path, RootWorker> assigned = new HashMap<>();
  private final Map<RootWorker, Long> lastUse = new HashMap<>();

  /** Documents whose root could not be found, with the reason. */
  private final Map<Path, String> rootless = new HashMap<>();

  /** Documents that may have moved to another root. */
  private final Set<Path> unsure = new LinkedHashSet<>();

  public Session(Workspace workspace, Threads threads, SessionListener listener) {
    this.workspace = workspace;
    this.sources = workspace.sources();
    this.choices = new RootChoices(workspace);
    this.services =
        new RootWorker.Services(sources, new ParseCache(), threads, listener, this::afterAnalysis);
  }

  /** Starts following changes on disk and evicting idle roots. */
  @SuppressWarnings("FutureReturnValueIgnored") // The task reports its own failures.
  public void startUpkeep() {
    long period = UPKEEP.toMillis();
    services
        .threads()
        .upkeep
        .scheduleWithFixedDelay(guarded(this::upkeep), period, period, TimeUnit.MILLISECONDS);
  }

  /** Cancels all analyses. */
  public synchronized void stop() {
    workers.values().forEach(RootWorker::sleep);
  }

  /** Opens a document, or replaces its text. The path is canonical. */
  public synchronized void update(Path path, int version, String text) {
    SourceFile before = sources.read(path).orElse(null);
    SourceFile file =
        BuiltinIncludes.holds(path) && before != null ? before : sources.open(path, text);
    boolean isNew = documents.put(path, new Document(file, version)) == null;
    for (RootWorker worker : workers.values()) {
      if ((file != before && worker == assigned.get(path)) || worker.watched.isOutdatedBy(file)) {
        invalidate(worker);
      }
    }
    Optional.ofNullable(assigned.get(path)).ifPresent(this::use);
    if (isNew) {
      inBackground(() -> workerOf(path));
    } else {
      unsure.add(path);
    }
    if (file == before) {
      publish();
    }
  }

  public synchronized void close(Path path) {
    Document closed = documents.remove(path);
    assigned.remove(path);
    rootless.remove(path);
    sources.close(path);
    if (closed != null && !sources.read(path).equals(Optional.of(closed.file()))) {
      workers.values().stream().filter(w -> w.watched.hasRead(path)).forEach(this::invalidate);
    }
    publish();
  }

  /** A root with no open document is not analysed again until it has one. */
  private synchronized void invalidate(RootWorker worker) {
    if (assigned.containsValue(worker)) {
      worker.invalidate();
    } else {
      worker.pause();
    }
  }

  /** Announces that files were made, changed or deleted on disk. */
  public synchronized void changedOnDisk(List<Path> paths) {
    paths.forEach(sources::changed);
    unsure.addAll(documents.keySet());
    inBackground(this::upkeep);
  }

  public synchronized Optional<Document> document(Path path) {
    return Optional.ofNullable(documents.get(path));
  }

  /** What to answer a request about a file from; nothing if it cannot be read. */
  public Optional<Snapshot> snapshot(Path path) {
    return workerOf(path).flatMap(worker -> snapshot(path, worker));
  }

  private Optional<Snapshot> snapshot(Path path, RootWorker worker) {
    Root root = worker.root();
    ProgramIndex whole = worker.index();
    // An edit may have cut the file off from its root, which is found anew only a little later.
    ProgramIndex index = whole.file(path).isPresent() ? whole : indexAlone(path, root.options());
    return index
        .file(path)
        .map(file -> new Snapshot(root, index, file, worker.results(), worker.findings(), sources));
  }

  private ProgramIndex indexAlone(Path path, CompileOptions like) {
    CompileOptions options =
        new CompileOptions(path, like.includeDirs(), like.macros(), like.release());
    return new ProgramIndex(
        new ProgramLoader(sources, services.parses()).load(options, Monitor.NONE));
  }

  /** Like {@link #snapshot(Path)}, once the analysis is up to date and its table is built. */
  public Optional<Snapshot> awaitTable(Path path, Monitor monitor) {
    Optional<RootWorker> worker = workerOf(path);
    while (worker.isPresent()) {
      Optional<Results> ready = worker.get().awaitTable(monitor);
      Optional<Snapshot> snapshot = snapshot(path, worker.get());
      if (snapshot.isEmpty() || snapshot.get().results().equals(ready)) {
        return snapshot;
      }
    }
    return Optional.empty();
  }

  /** The syntax of each root that is awake, with its last results. */
  public List<Snapshot> awakeRoots() {
    return workers().stream()
        .filter(worker -> worker.status().state() != Status.State.ASLEEP)
        .flatMap(worker -> snapshot(worker.root().path(), worker).stream())
        .toList();
  }

  public Optional<Status> status(Path path) {
    return workerOf(path).map(RootWorker::status);
  }

  public List<Root> rootsOf(Path path) {
    return choices.candidates(path, readersOf(path));
  }

  /** Analyses a file, and all others of that root, in another of its roots. */
  public boolean chooseRoot(Path path, Path root) {
    if (!choices.choose(path, root, readersOf(path))) {
      return false;
    }
    openPaths().forEach(this::assign);
    return true;
  }

  private Optional<RootWorker> workerOf(Path path) {
    synchronized (this) {
      RootWorker worker = assigned.get(path);
      if (worker != null) {
        use(worker);
        return Optional.of(worker);
      }
    }
    return assign(path);
  }

  /** Searches outside the lock, since that reads files. */
  private Optional<RootWorker> assign(Path path) {
    try {
      return Optional.of(assign(path, choices.rootOf(path, readersOf(path))));
    } catch (WorkspaceException fault) {
      unassign(path, String.valueOf(fault.getMessage()));
      return Optional.empty();
    }
  }

  private synchronized RootWorker assign(Path path, Root root) {
    RootWorker worker = workers.computeIfAbsent(root.path(), key -> new RootWorker(root, services));
    worker.configure(root);
    boolean open = documents.containsKey(path);
    if (!open || assigned.put(path, worker) != worker) {

      rootless.remove(path);
      use(worker);
      publish();
    }
    return worker;
  }

  private synchronized void unassign(Path path, String reason) {
    if (documents.containsKey(path)) {
      assigned.remove(path);
      rootless.put(path, reason);
      publish();
    }
  }

  private void use(RootWorker worker) {
    lastUse.put(worker, System.nanoTime());
    if (worker.wake()) {
      evict();
    }
  }

  private synchronized List<Root> readersOf(Path path) {
    return workers.values().stream()
        .filter(worker -> worker.watched.hasRead(path))
        .sorted(
            Comparator.comparing((RootWorker worker) -> worker != assigned.get(path))
                .thenComparing(this::idleTime))
        .map(RootWorker::root)
        .toList();
  }

  private Duration idleTime(RootWorker worker) {
    long now = System.nanoTime();
    return Duration.ofNanos(now - lastUse.getOrDefault(worker, now));
  }

  private synchronized List<RootWorker> workers() {
    return List.copyOf(workers.values());
  }

  private synchronized List<Path> openPaths() {
    return List.copyOf(documents.keySet());
  }

  private void upkeep() {
    for (RootWorker worker : workers()) {
      boolean changed = worker.isSettled() && worker.watched.refresh();
      if (changed) {
        invalidate(worker);
      }
      if (changed || isReconfigured(worker.root())) {
        doubtDocumentsOf(worker);
      }
    }
    takeUnsure().forEach(this::assign);
    evict();
  }

  private boolean isReconfigured(Root root) {
    try {
      return !workspace.asRoot(root.path()).equals(root);
    } catch (WorkspaceException brokenSettings) {
      return true;
    }
  }

  private synchronized void doubtDocumentsOf(RootWorker worker) {
    documents.keySet().stream().filter(path -> assigned.get(path) == worker).forEach(unsure::add);
  }

  /** Those that are being analysed keep their root until that is done. */
  private synchronized List<Path> takeUnsure() {
    unsure.addAll(rootless.keySet());
    unsure.retainAll(documents.keySet());
    List<Path> due =
        unsure.stream()
            .filter(path -> !assigned.containsKey(path) || assigned.get(path).isSettled())
            .toList();
    due.forEach(unsure::remove);
    return due;
  }

  /** A root that owes an open document its findings is spared until it has them. */
  private synchronized void evict() {
    List<Eviction.Use<RootWorker>> awake =
        workers.values().stream()
            .filter(worker -> worker.isSettled() || !assigned.containsValue(worker))
            .filter(worker -> worker.status().state() != Status.State.ASLEEP)
            .map(w -> new Eviction.Use<>(w, idleTime(w), assigned.containsValue(w)))
            .toList();
    Eviction.choose(awake).forEach(RootWorker::sleep);
    workers
        .values()
        .removeIf(w -> w.status().state() == Status.State.ASLEEP && !assigned.containsValue(w));
    lastUse.keySet().retainAll(workers.values());
  }

  private synchronized void afterAnalysis() {
    publish();
    evict();
  }

  private synchronized void publish() {
    Bulletin bulletin = new Bulletin();
    workers.values().stream().filter(assigned::containsValue).forEach(bulletin::addRoot);
    documents.forEach(
        (path, document) -> {
          String fault = rootless.get(path);
          if (fault != null) {
            bulletin.addRootless(document, fault);
          } else {
            bulletin.addDocument(document, assigned.get(path));
          }
        });
    bulletin.sendTo(services.listener());
  }

  private void inBackground(Runnable task) {
    services.threads().upkeep.execute(guarded(task));
  }

  private Runnable guarded(Runnable task) {
    return () -> {
      try {
        task.run();
      } catch (RuntimeException | VirtualMachineError fault) {
        services.listener().failed("finding a root", fault);
      }
    };
  }
}
