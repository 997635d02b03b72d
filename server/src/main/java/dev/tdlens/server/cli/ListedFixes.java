package dev.tdlens.server.cli;

import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.server.fix.FixTrial;
import dev.tdlens.server.workspace.Finding;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Decides which fixes a report lists: those that have been tried, and did no harm. */
final class ListedFixes {
  /**
   * How many records the trials for one root may go through. This counts work and not time, so that
   * every run gives the same report.
   */
  private static final long MOST_WORK = 1_000_000;

  private final boolean unbounded;
  private final Map<List<Finding.Fix>, FixTrial.Offer> offers = new HashMap<>();

  ListedFixes(boolean unbounded) {
    this.unbounded = unbounded;
  }

  /** Tries the fixes of one root's findings, the most severe first. */
  void tryFixesOf(List<Finding> findings, FixTrial trial, Monitor monitor) {
    List<Finding> untried =
        findings.stream()
            .filter(finding -> !offers.containsKey(finding.fixes()))
            .sorted(Comparator.comparing(Finding::severity))
            .toList();
    trial.safeTogether(Fixer.safeFixesOf(untried), monitor);
    for (Finding finding : untried) {
      if (unbounded
          || trial.work() < MOST_WORK
          || finding.fixes().stream().allMatch(trial::hasTried)) {
        offers.put(finding.fixes(), trial.offer(finding, monitor));
      }
    }
  }

  /**
   * A finding with the fixes that passed. Advice that has proved harmful gives way to the reason.
   */
  Finding vetted(Finding finding) {
    FixTrial.Offer offer = offers.get(finding.fixes());
    if (offer == null) {
      return finding.with(finding.message(), List.of());
    }
    String message = finding.message();
    for (Map.Entry<Finding.Fix, String> refusal : offer.refused().entrySet()) {
      String title = refusal.getKey().title();
      message = message.replace(" " + title + ".", "");
      message += " The fix \"%s\" is not offered: %s".formatted(title, refusal.getValue());
    }
    return finding.with(message, offer.fixes());
  }

  /** Tells of the findings whose fixes there was no time for. */
  Optional<String> noteOn(List<Finding> shown) {
    long left =
        shown.stream().filter(f -> !f.fixes().isEmpty() && !offers.containsKey(f.fixes())).count();
    return left == 0
        ? Optional.empty()
        : Optional.of(
            "the fixes of %d finding%s were not tried, and are not listed. --try-all-fixes lists them."
                .formatted(left, left == 1 ? "" : "s"));
  }
}
