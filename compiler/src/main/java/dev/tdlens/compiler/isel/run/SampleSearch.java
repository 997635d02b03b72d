package dev.tdlens.compiler.isel.run;

import dev.tdlens.compiler.cpp.CppFacts;
import dev.tdlens.compiler.cpp.subtarget.SubtargetChoice;
import dev.tdlens.compiler.diagnostic.Diagnostic.Evidence;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.run.input.InputException;
import dev.tdlens.compiler.isel.run.input.SampleConstants;
import dev.tdlens.compiler.logic.Condition;
import dev.tdlens.compiler.machine.Target;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Looks for a sample that selects a pattern, or failing that, for one that shows why none does. */
final class SampleSearch {
  private static final int SUBTARGETS = 4;

  private final Runner runner;
  private final Target target;
  private final CppFacts cpp;
  private final Set<Evidence> tried = new HashSet<>();
  private final List<Sample.Found> losing = new ArrayList<>();
  private Sample failure = new Sample.Unavailable("no subtarget satisfies its predicates");

  SampleSearch(Runner runner, Target target, CppFacts cpp) {
    this.runner = runner;
    this.target = target;
    this.cpp = cpp;
  }

  /** The entries are those of one def. */
  Sample among(List<PatternEntry> entries) {
    for (PatternEntry entry : entries) {
      Optional<Sample.Found> winning = winningSample(entry);
      if (winning.isPresent()) {
        return winning.get();
      }
    }
    for (Sample.Found sample : losing.subList(0, Math.min(losing.size(), SUBTARGETS))) {
      Headline headline =
          runner.run(Request.of(sample.input()), List.of(sample.entry().def())).headline();
      if (headline.kind() != Headline.Kind.MISMATCH || headline.obstructed()) {
        return sample;
      }
      String reason = headline.reason().replaceFirst("\\.$", "");
      failure = new Sample.Unavailable("it does not match " + sample.input().dag() + ". " + reason);
    }
    return failure;
  }

  /** While another pattern wins, it tries other constants, then subtargets without that one. */
  private Optional<Sample.Found> winningSample(PatternEntry entry) {
    Condition without = Condition.TRUE;
    for (int round = 0; round < SUBTARGETS; round++) {
      SubtargetChoice choice = Samples.subtargetFor(entry, without, cpp).orElse(null);
      PatternEntry rival = null;
      for (int attempt = 0; choice != null && attempt < SampleConstants.ATTEMPTS; attempt++) {
        Sample sample = Samples.write(entry, choice, Map.of(), attempt, target, cpp);
        if (!(sample instanceof Sample.Found found)) {
          failure = sample;
        } else if (tried.add(found.input())) {
          List<PatternEntry> winners = winnersOf(found);
          if (winners.stream().anyMatch(winner -> winner.def().equals(entry.def()))) {
            return Optional.of(found);
          }
          rival = rival != null || winners.isEmpty() ? rival : winners.get(0);
        }
      }
      if (rival == null) {
        break;
      }
      without = without.and(cpp.conditions().of(rival.availability()).not());
    }
    return Optional.empty();
  }

  private List<PatternEntry> winnersOf(Sample.Found sample) {
    try {
      List<PatternEntry> winners = runner.winners(Request.of(sample.input()));
      losing.add(sample);
      return winners;
    } catch (InputException unwritable) {
      failure =
          new Sample.Unavailable("for " + sample.input().dag() + ", " + unwritable.getMessage());
      return List.of();
    }
  }
}
