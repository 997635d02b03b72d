package dev.tdlens.server.lsp.session;

import dev.tdlens.server.workspace.Root;
import dev.tdlens.server.workspace.Workspace;
import dev.tdlens.server.workspace.WorkspaceException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * Follows the disk, moves documents whose root has changed, and evicts idle roots, all on one
 * thread in the background.
 */
final class Upkeep {
  /** How often the disk is looked at, for clients that watch no files, or not all that matter. */
  private static final Duration PERIOD = Duration.ofSeconds(2);

  private final Workspace workspace;
  private final Roster roster;
  private final RootChoices choices;
  private final ScheduledExecutorService thread;
  private final SessionListener listener;

  /** Documents that may have moved to another root. */
  private final Set<Path> unsure = ConcurrentHashMap.newKeySet();

  /** The files beside each root, since one of them may come to include it or its files. */
  private final Map<RootWorker, WatchedSources> surroundings = new HashMap<>();

  Upkeep(
      Workspace workspace,
      Roster roster,
      RootChoices choices,
      ScheduledExecutorService thread,
      SessionListener listener) {
    this.workspace = workspace;
    this.roster = roster;
    this.choices = choices;
    this.thread = thread;
    this.listener = listener;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The task reports its own failures.
  void start() {
    long period = PERIOD.toMillis();
    thread.scheduleWithFixedDelay(guarded(this::run), period, period, TimeUnit.MILLISECONDS);
  }

  void opened(Path path) {
    thread.execute(guarded(() -> choices.workerOf(path)));
  }

  void edited(Path path) {
    unsure.add(path);
  }

  void changedOnDisk() {
    choices.forgetCandidates();
    unsure.addAll(roster.openPaths());
    thread.execute(guarded(this::run));
  }

  private void run() {
    Set<RootWorker> changed = new HashSet<>();
    for (RootWorker worker : roster.workers()) {
      boolean moved = hasNewSurroundings(worker);
      if (moved) {
        choices.forgetCandidates();
      }
      if (worker.isSettled() && worker.watched.refresh()) {
        roster.invalidate(worker);
        changed.add(worker);
      } else if (isReconfigured(worker.root()) || (moved && hasNoTarget(worker))) {
        changed.add(worker);
      }
    }
    surroundings.keySet().retainAll(roster.workers());
    for (Path path : roster.openPaths()) {
      Optional<RootWorker> worker = roster.workerOf(path);
      if (worker.filter(changed::contains).isPresent()) {
        unsure.add(path);
      }
      // A document that is being analysed keeps its root until that is done.
      if (worker.isEmpty() || (worker.get().isSettled() && unsure.remove(path))) {
        choices.assign(path);
      }
    }
    unsure.removeIf(path -> roster.document(path).isEmpty());
    roster.evict();
  }

  private static boolean hasNoTarget(RootWorker worker) {
    Results last = worker.latest().results();
    return last == null || last.analysis().patterns().isEmpty();
  }

  private boolean hasNewSurroundings(RootWorker worker) {
    WatchedSources known = surroundings.get(worker);
    if (!worker.isSettled() || (known != null && !known.refresh())) {
      return false;
    }
    WatchedSources beside = new WatchedSources(workspace.sources());
    beside.list(worker.root().path().resolveSibling("")).stream()
        .filter(file -> file.toString().endsWith(".td"))
        .forEach(beside::read);
    surroundings.put(worker, beside);
    return true;
  }

  private boolean isReconfigured(Root root) {
    try {
      return !workspace.asRoot(root.path()).equals(root);
    } catch (WorkspaceException brokenSettings) {
      return true;
    }
  }

  private Runnable guarded(Runnable task) {
    return () -> {
      try {
        task.run();
      } catch (RuntimeException | VirtualMachineError fault) {
        listener.failed("finding a root", fault);
      }
    };
  }
}
