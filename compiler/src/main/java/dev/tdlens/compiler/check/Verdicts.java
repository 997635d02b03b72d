package dev.tdlens.compiler.check;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.record.Def;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;

/** Remembers the findings on each subject, by identity, and judges only new subjects. */
final class Verdicts<T> {
  private final Function<T, Def> owner;
  private IdentityHashMap<T, List<Diagnostic>> known = new IdentityHashMap<>();

  Verdicts(Function<T, Def> owner) {
    this.owner = owner;
  }

  /** Reports on all subjects, and tells how many had to be judged. */
  int report(
      List<T> subjects, BiConsumer<T, Consumer<Diagnostic>> judge, Report report, Monitor monitor) {
    List<Diagnostic> fresh = new ArrayList<>();
    Consumer<Diagnostic> collect = fresh::add;
    int judged = 0;
    for (T subject : subjects) {
      List<Diagnostic> findings = known.get(subject);
      if (findings == null) {
        monitor.checkCancelled();
        fresh.clear();
        judge.accept(subject, collect);
        findings = fresh.isEmpty() ? List.of() : List.copyOf(fresh);
        known.put(subject, findings);
        judged++;
      }
      for (int i = 0; i < findings.size(); i++) {
        report.add(findings.get(i), owner.apply(subject));
      }
    }
    if (known.size() > subjects.size() + subjects.size() / 8) {
      keepOnly(subjects);
    }
    return judged;
  }

  private void keepOnly(List<T> subjects) {
    IdentityHashMap<T, List<Diagnostic>> live = new IdentityHashMap<>(subjects.size());
    subjects.forEach(subject -> live.put(subject, known.getOrDefault(subject, List.of())));
    known = live;
  }

  void clear() {
    known = new IdentityHashMap<>();
  }
}
