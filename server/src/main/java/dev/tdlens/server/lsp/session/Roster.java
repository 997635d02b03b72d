package dev.tdlens.server.lsp.session;

import dev.tdlens.compiler.source.ParseCache;
import dev.tdlens.grammar.text.SourceFile;
import dev.tdlens.server.workspace.BuiltinIncludes;
import dev.tdlens.server.workspace.Root;
import dev.tdlens.server.workspace.Sources;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The open documents, the roots at work, and which document belongs to which. It keeps the
 * published findings in step with all three. Any thread may call it, and no call waits for work.
 */
final class Roster {
  private final Sources sources;
  private final RootWorker.Services services;
  private final Map<Path, Document> documents = new LinkedHashMap<>();

  /** The open C++ files, which belong to no root and only stand in for the disk. */
  private final Map<Path, Document> cpp = new HashMap<>();

  private final Map<Path, RootWorker> workers = new LinkedHashMap<>();
  private final Map<Path, RootWorker> assigned = new HashMap<>();
  private final Map<RootWorker, Long> lastUse = new HashMap<>();

  /** Documents whose root could not be found, with the reason. */
  private final Map<Path, String> rootless = new HashMap<>();

  Roster(Sources sources, ParseCache parses, Threads threads, SessionListener listener) {
    this.sources = sources;
    this.services =
        new RootWorker.Services(sources, parses, threads, listener, this::afterAnalysis);
  }

  /** Opens a document or replaces its text, and tells whether it is new. */
  synchronized boolean update(Path path, int version, String text) {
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
    if (file == before) {
      publish();
    }
    return isNew;
  }

  synchronized void updateCpp(Path path, int version, String text) {
    SourceFile file = sources.open(path, text);
    cpp.put(path, new Document(file, version));
    workers.values().stream()
        .filter(worker -> worker.watched.isOutdatedBy(file))
        .forEach(this::invalidate);
  }

  synchronized void close(Path path) {
    Document closed = cpp.containsKey(path) ? cpp.remove(path) : documents.remove(path);
    assigned.remove(path);
    rootless.remove(path);
    sources.close(path);
    if (closed != null && !sources.read(path).equals(Optional.of(closed.file()))) {
      workers.values().stream().filter(w -> w.watched.hasRead(path)).forEach(this::invalidate);
    }
    publish();
  }

  /** A root with no open document is not analysed again until it has one. */
  synchronized void invalidate(RootWorker worker) {
    if (assigned.containsValue(worker)) {
      worker.invalidate();
    } else {
      worker.pause();
    }
  }

  synchronized Optional<Document> document(Path path) {
    return Optional.ofNullable(documents.getOrDefault(path, cpp.get(path)));
  }

  synchronized List<Path> openPaths() {
    return List.copyOf(documents.keySet());
  }

  synchronized List<RootWorker> workers() {
    return List.copyOf(workers.values());
  }

  /** The worker of an open document, if its root has been found. */
  synchronized Optional<RootWorker> workerOf(Path path) {
    return Optional.ofNullable(assigned.get(path));
  }

  /** The same, woken and counted as used. */
  synchronized Optional<RootWorker> useWorkerOf(Path path) {
    workerOf(path).ifPresent(this::use);
    return workerOf(path);
  }

  /** The roots that are awake. If all sleep, the one that was used last is woken. */
  synchronized List<RootWorker> awake() {
    if (workers.values().stream().allMatch(RootWorker::isAsleep)) {
      workers.values().stream().min(Comparator.comparing(this::idleTime)).ifPresent(this::use);
    }
    return workers.values().stream().filter(worker -> !worker.isAsleep()).toList();
  }

  synchronized RootWorker assign(Path path, Root root) {
    RootWorker worker = workers.computeIfAbsent(root.path(), key -> new RootWorker(root, services));
    worker.configure(root);
    RootWorker before = documents.containsKey(path) ? assigned.put(path, worker) : null;
    if (before != worker) {
      boolean moved = rootless.remove(path) != null || before != null;
      use(worker);
      publish();
      if (moved) {
        worker.announceTakeover();
      }
    }
    return worker;
  }

  synchronized void unassign(Path path, String reason) {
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

  /** The roots at work that read a file: its own first, and then those used last. */
  synchronized List<Root> readersOf(Path path) {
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

  /** A root that owes an open document its findings is spared until it has them. */
  synchronized void evict() {
    List<Eviction.Use<RootWorker>> awake =
        workers.values().stream()
            .filter(worker -> worker.isSettled() || !assigned.containsValue(worker))
            .filter(worker -> !worker.isAsleep())
            .map(w -> new Eviction.Use<>(w, idleTime(w), assigned.containsValue(w)))
            .toList();
    Eviction.choose(awake).forEach(RootWorker::sleep);
    workers.values().removeIf(worker -> worker.isAsleep() && !assigned.containsValue(worker));
    lastUse.keySet().retainAll(workers.values());
  }

  private synchronized void afterAnalysis() {
    publish();
    evict();
  }

  private void publish() {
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
}
