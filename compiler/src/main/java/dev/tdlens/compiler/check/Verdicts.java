package dev.tdlens.compiler.check;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Monitor;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Remembers the findings on a list of subjects, by identity, and judges only new subjects. */
final class Verdicts<T> {
  private List<T> subjects = List.of();
  private IdentityHashMap<T, List<Diagnostic>> known = new IdentityHashMap<>(0);
  private List<T> faulty = List.of();

  /** Takes the subjects as they are now, and tells how many had to be judged. */
  int update(List<T> current, BiConsumer<T, Consumer<Diagnostic>> judge, Monitor monitor) {
    int judged = 0;
    if (!current.equals(subjects)) {
      List<T> found = new ArrayList<>();
      List<Diagnostic> fresh = new ArrayList<>();
      Consumer<Diagnostic> collect = fresh::add;
      for (T subject : current) {
        List<Diagnostic> findings = known.get(subject);
        if (findings == null) {
          monitor.checkCancelled();
          fresh.clear();
          judge.accept(subject, collect);
          findings = fresh.isEmpty() ? List.of() : List.copyOf(fresh);
          known.put(subject, findings);
          judged++;
        }
        if (!findings.isEmpty()) {
          found.add(subject);
        }
      }
      faulty = found;
      dropOutdated(current);
    }
    subjects = current;
    return judged;
  }

  private void dropOutdated(List<T> current) {
    if (known.size() > current.size() + current.size() / 8) {
      IdentityHashMap<T, List<Diagnostic>> live = new IdentityHashMap<>(current.size());
      current.forEach(subject -> live.put(subject, findingsOn(subject)));
      known = live;
    }
  }

  /** Hands on each finding, in the order of the subjects. */
  void forEach(BiConsumer<T, Diagnostic> action) {
    faulty.forEach(subject -> findingsOn(subject).forEach(found -> action.accept(subject, found)));
  }

  private List<Diagnostic> findingsOn(T subject) {
    return known.getOrDefault(subject, List.of());
  }
}
