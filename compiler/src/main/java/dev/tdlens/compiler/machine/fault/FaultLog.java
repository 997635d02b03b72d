package dev.tdlens.compiler.machine.fault;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.grammar.text.Span;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Collects errors so that one cause is one finding, however many records run into it. */
public final class FaultLog implements Consumer<Diagnostic> {
  private static final int MAX_RELATED = 8;

  private record Cause(String code, Span span) {}

  private final Map<Cause, Diagnostic> findings = new LinkedHashMap<>();
  private final Set<Cause> reported = new HashSet<>();

  public FaultLog() {}

  /** A log that leaves out what an earlier phase has reported. */
  public FaultLog(List<Diagnostic> earlier) {
    earlier.forEach(error -> reported.add(new Cause(error.code(), error.span())));
  }

  @Override
  public void accept(Diagnostic error) {
    Cause cause = new Cause(error.code(), error.span());
    if (!reported.contains(cause)) {
      findings.merge(cause, error, FaultLog::withInstantiations);
    }
  }

  private static Diagnostic withInstantiations(Diagnostic first, Diagnostic repeat) {
    Diagnostic merged = first;
    for (Diagnostic.Related site : repeat.related()) {
      if (site.message().equals(Rejection.INSTANTIATED)
          && merged.related().size() < MAX_RELATED
          && !merged.related().contains(site)) {
        merged = merged.withRelated(site.message(), site.span());
      }
    }
    return merged;
  }

  /** The findings, in the order in which they first came up. */
  public List<Diagnostic> findings() {
    return List.copyOf(findings.values());
  }
}
