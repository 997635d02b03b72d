package dev.tdlens.server.lsp.session;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.Compiler;
import dev.tdlens.compiler.Interim;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.source.CompileOptions;
import dev.tdlens.compiler.source.ParseCache;
import dev.tdlens.compiler.source.SourceProvider;
import dev.tdlens.server.lsp.index.ProgramIndex;
import dev.tdlens.server.workspace.Acceptance;
import dev.tdlens.server.workspace.Finding;
import dev.tdlens.server.workspace.Findings;
import dev.tdlens.server.workspace.Root;
import dev.tdlens.server.workspace.WorkspaceException;
import dev.tdlens.server.workspace.baseline.Baseline;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Analyses one root in the background whenever it is out of date. A newer change cancels the run
 * under way, and readers get the last results meanwhile.
 */
final class RootWorker {
  /** What all workers share. {@code onFindings} is called with no worker's lock held. */
  record Services(
      SourceProvider sources,
      ParseCache parses,
      Threads threads,
      SessionListener listener,
      Runnable onFindings) {}

  /** A root, with what its last finished analysis left. */
  record Latest(Root root, @Nullable Results results, List<Finding> findings) {}

  private static final Duration GLANCE = Duration.ofMillis(20);

  final WatchedSources watched;
  private final Services services;
  private final SyntaxView syntax;
  private Root root;
  private volatile long revision;
  private long settledRevision = -1;
  private long generation;
  private boolean running;
  private boolean paused = true;
  private Status.State state = Status.State.ASLEEP;
  private String detail = "";
  private @Nullable Compiler compiler;
  private Replays replays;
  private @Nullable Results results;
  private List<Finding> findings = List.of();

  /** The findings as the last preview or finished analysis left them. */
  private List<Finding> onShow = List.of();

  private Preview preview = Preview.NONE;

  RootWorker(Root root, Services services) {
    this.root = root;
    this.services = services;
    replays = new Replays(services);
    this.watched = new WatchedSources(services.sources());
    this.syntax = new SyntaxView(services.sources(), services.parses());
  }

  synchronized Root root() {
    return root;
  }

  synchronized Status status() {
    return new Status(root, state, detail, generation);
  }

  synchronized boolean isAsleep() {
    return state == Status.State.ASLEEP;
  }

  synchronized Latest latest() {
    return new Latest(root, results, findings);
  }

  synchronized List<Finding> findings() {
    return findings;
  }

  /** What the analysis of the sources as they are now has found so far. */
  synchronized Preview preview() {
    return preview;
  }

  /** Whether the findings are those of the sources as they are now. */
  synchronized boolean isSettled() {
    return settledRevision == revision;
  }

  ProgramIndex index() {
    long seen = revision;
    return syntax.index(root().options(), seen);
  }

  /** The names of another root that shares files with this one. */
  ProgramIndex neighbour(Root other) {
    return syntax.neighbour(other.options());
  }

  /** Tells that a document has come to this root from another. */
  synchronized void announceTakeover() {
    services.listener().statusChanged(status());
    services.listener().answersChanged();
  }

  synchronized void configure(Root wanted) {
    if (!root.equals(wanted)) {
      root = wanted;
      invalidate();
    }
  }

  synchronized void invalidate() {
    supersede();
    start();
  }

  @SuppressWarnings("NonAtomicVolatileUpdate") // It is volatile for readers; writers hold the lock.
  private void supersede() {
    revision++;
    preview = Preview.NONE;
  }

  /** Notes a change, but leaves the analysis for when the root is next used. */
  synchronized void pause() {
    supersede();
    paused = true;
    if (state == Status.State.WORKING) {
      enter(Status.State.READY, "");
    }
  }

  /** Starts any work that has been put off, and tells whether there was some. */
  synchronized boolean wake() {
    boolean due = paused;
    if (due) {
      invalidate();
    }
    return due;
  }

  /** Drops all but the findings, and any work under way. */
  synchronized void sleep() {
    boolean settled = isSettled();
    supersede();
    settledRevision = settled ? revision : settledRevision;
    compiler = null;
    results = null;
    replays = new Replays(services);
    syntax.clear();
    paused = true;
    enter(Status.State.ASLEEP, "");
  }

  private void start() {
    paused = false;
    enter(Status.State.WORKING, "Analysing");
    if (!running) {
      running = true;
      services.threads().analyses.execute(this::run);
    }
  }

  private void enter(Status.State next, String about) {
    if (state != next || !detail.equals(about)) {
      state = next;
      detail = about;
      services.listener().statusChanged(status());
    }
  }

  private void run() {
    Job job = begin();
    try {
      if (job != null) {
        analyse(job);
      }
    } catch (CancellationException stale) {
      // A newer change wants a run of its own, which starts below.
    } catch (RuntimeException | VirtualMachineError fault) {
      fail(Objects.requireNonNull(job).watch(), fault);
    } finally {
      end();
    }
    services.onFindings().run();
  }

  private synchronized @Nullable Job begin() {
    if (paused) {
      return null;
    }
    if (compiler == null) {
      compiler = new Compiler(watched, services.parses());
    }
    return new Job(compiler, root, new Watch(revision), results == null);
  }

  private void analyse(Job job) {
    Watch watch = job.watch();
    CompileOptions options = job.root().options();
    if (job.cold()) {
      // Loaded here first, the parses serve the compiler and the first requests alike.
      syntax.program(options, watch.seen);
    }
    Analysis analysis = job.compiler().analyse(options, watch, interim -> showEarly(interim, job));
    List<Finding> found = Findings.of(job.root(), analysis, baselineOf(job.root()));
    job.root().notes(analysis).forEach(services.listener()::note);
    synchronized (this) {
      watch.checkCancelled();
      Replays own = replays;
      results =
          new Results(
              analysis,
              ++generation,
              () -> startTable(analysis, watch),
              () ->
                  Optional.ofNullable(job.root().settings().recording())
                      .map(file -> own.of(file, analysis, watch)));
      findings = found;
      onShow = found;
      preview = Preview.NONE;
      settledRevision = watch.seen;
      enter(Status.State.READY, "");
      services.listener().answersChanged();
      notifyAll();
    }
  }

  private void showEarly(Interim interim, Job job) {
    Results last = latest().results();
    boolean large =
        Interim.isWorthShowingFor(interim.records())
            || (last != null && Interim.isWorthShowingFor(last.analysis().records()));
    // The errors of a file that nothing includes may yet give way to one finding that says so.
    if (!large || !job.root().loans().isEmpty()) {
      return;
    }
    List<Finding> fresh = Findings.soFar(job.root(), interim, baselineOf(job.root()));
    synchronized (this) {
      job.watch().checkCancelled();
      Preview next = Preview.of(interim, fresh, onShow);
      if (next.news().isEmpty()) {
        return;
      }
      preview = next;
      onShow = next.findings();
    }
    services.onFindings().run();
  }

  /** A baseline that cannot be read hides nothing. */
  private Baseline baselineOf(Root analysed) {
    try {
      return Acceptance.read(analysed.settings().baseline(), watched);
    } catch (WorkspaceException unreadable) {
      services.listener().note(String.valueOf(unreadable.getMessage()));
      return Baseline.NONE;
    }
  }

  private CompletableFuture<Void> startTable(Analysis analysis, Watch watch) {
    return CompletableFuture.runAsync(
        () -> {
          try {
            watch.checkCancelled();
            analysis.table(watch);
            root().notes(analysis).forEach(services.listener()::note);
            watch.report(Status.State.READY, "");
          } catch (CancellationException stale) {
            // The next results build their own.
          } catch (RuntimeException | VirtualMachineError fault) {
            fail(watch, fault);
          }
        },
        services.threads().tables);
  }

  /** The compiler's caches cannot be trusted after a fault, so the next run starts afresh. */
  private synchronized void fail(Watch watch, Throwable fault) {
    compiler = null;
    if (watch.seen >= settledRevision) {
      results = null;
      findings = List.of();
      onShow = List.of();
      settledRevision = watch.seen;
    }
    services.listener().failed("analysing " + root.path().getFileName(), fault);
    watch.report(Status.State.FAILED, fault.toString());
  }

  private synchronized void end() {
    running = false;
    if (!isSettled() && !paused) {
      start();
    }
  }

  /** Waits for results that are up to date, and for their table if they have a target. */
  Optional<Results> awaitTable(Monitor monitor) {
    while (true) {
      monitor.checkCancelled();
      Results current = awaitResults(monitor).orElse(null);
      if (current == null
          || current.analysis().patterns().isEmpty()
          || current.table(GLANCE).isPresent()) {
        return Optional.ofNullable(current);
      }
    }
  }

  /** Waits for results that are up to date. There are none if the analysis failed. */
  synchronized Optional<Results> awaitResults(Monitor monitor) {
    try {
      while (wake() || !isSettled()) {
        monitor.checkCancelled();
        wait(GLANCE.toMillis());
      }
      return Optional.ofNullable(results);
    } catch (InterruptedException shutdown) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    }
  }

  private record Job(Compiler compiler, Root root, Watch watch, boolean cold) {}

  /** Follows the work on one revision, and cancels it when there is a newer one. */
  private final class Watch implements Monitor {
    final long seen;

    Watch(long seen) {
      this.seen = seen;
    }

    @Override
    public void checkCancelled() {
      if (revision != seen) {
        throw new CancellationException();
      }
    }

    @Override
    public void phase(String name) {
      report(Status.State.WORKING, name);
    }

    void report(Status.State next, String about) {
      synchronized (RootWorker.this) {
        if (revision == seen) {
          enter(next, about);
        }
      }
    }
  }
}
