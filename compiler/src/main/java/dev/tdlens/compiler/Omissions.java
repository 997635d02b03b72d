package dev.tdlens.compiler;

import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.eval.Evaluation;
import dev.tdlens.compiler.record.Records;
import dev.tdlens.compiler.source.Program;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Function;

/**
 * The files of an {@link IntrinsicsIndex} that a compiler does without, for as long as nothing can
 * tell. When one turns out to matter, the analysis starts again with it, and replays the rest.
 */
final class Omissions {
  /** Ends an attempt, at a point where a cancellation could. */
  private static final class Needed extends CancellationException {}

  private final IntrinsicsIndex index;
  private final Set<String> omitted;
  private volatile boolean outdated;

  Omissions(IntrinsicsIndex index) {
    this(index, index.includes());
  }

  private Omissions(IntrinsicsIndex index, Collection<String> omitted) {
    this.index = index;
    this.omitted = new HashSet<>(omitted);
  }

  Omissions fork() {
    return new Omissions(index, omitted);
  }

  /** Repeats some work until it has needed no file that it was without. */
  Analysis attempt(Monitor monitor, Function<Monitor, Analysis> work) {
    if (omitted.isEmpty()) {
      return work.apply(monitor);
    }
    Monitor watching =
        new Monitor() {
          @Override
          public void checkCancelled() {
            monitor.checkCancelled();
            stopIfOutdated();
          }

          @Override
          public void phase(String name) {
            stopIfOutdated();
            monitor.phase(name);
          }
        };
    while (true) {
      outdated = false;
      try {
        Analysis analysis = work.apply(watching);
        analysis.records().askedFor().forEach(this::ask);
        if (!outdated) {
          return analysis;
        }
      } catch (Needed again) {
        monitor.checkCancelled();
      }
    }
  }

  private void stopIfOutdated() {
    if (outdated) {
      throw new Needed();
    }
  }

  boolean omits(Path includer, String include) {
    return omitted.contains(include) && includer.equals(index.hub());
  }

  /** Notes that a name was looked up or declared. A generated one counts the records before it. */
  void ask(String name) {
    if (omitted.isEmpty()) {
      return;
    } else if (Records.isGenerated(name)) {
      needAll();
    }
    index.forEachOwner(name, this::need);
  }

  private void need(String include) {
    if (omitted.remove(include)) {
      outdated = true;
    }
  }

  void check(Program program) {
    if (!omitted.isEmpty()
        && !IntrinsicsIndex.hubAtStartOf(program)
            .filter(hub -> hub.file().path().equals(index.hub()))
            .isPresent()) {
      needAll();
    }
  }

  /** What an error of the language advises, and what a {@code dump} prints, rests on all names. */
  void check(Evaluation evaluation) {
    if (!outdated && !evaluation.diagnostics().isEmpty()) {
      needAll();
    }
  }

  void needAll() {
    index.includes().forEach(this::need);
  }
}
