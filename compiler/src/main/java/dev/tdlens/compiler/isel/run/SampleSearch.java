package dev.tdlens.compiler.isel.run;

import dev.tdlens.compiler.cpp.CppFacts;
import dev.tdlens.compiler.dag.Node;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.isel.matcher.MatcherTable;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.run.input.SampleConstants;
import dev.tdlens.compiler.isel.run.input.TreeDag;
import dev.tdlens.compiler.isel.run.select.CppChecks;
import dev.tdlens.compiler.isel.run.select.Selector;
import dev.tdlens.compiler.logic.Condition;
import dev.tdlens.compiler.machine.Target;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Looks for a subtarget and a DAG on which a pattern wins, or failing that, at least matches. */
final class SampleSearch {
  private static final int SUBTARGETS = 4;

  /** A sample's root, not yet selected, and the entry that wins it. */
  record Found(RunSetting setting, Node root, PatternEntry winner) {}

  private SampleSearch() {}

  /** Features that satisfy an entry, with its own opaque checks assumed to pass. */
  static Optional<RunSetting> settingFor(PatternEntry entry, Target target, CppFacts cpp) {
    return settingFor(entry, cpp.conditions().of(entry.availability()), target, cpp);
  }

  private static Optional<RunSetting> settingFor(
      PatternEntry entry, Condition wanted, Target target, CppFacts cpp) {
    return cpp.conditions()
        .sample(wanted)
        .map(
            found ->
                new RunSetting(target, cpp, found.features(), found.assumed())
                    .passing(entry.source()));
  }

  /**
   * Tries other subtargets, each without the earlier winners, for as long as another pattern wins.
   */
  static @Nullable Found search(
      PatternEntry entry, CppFacts cpp, MatcherTable table, Monitor monitor) {
    Found first = null;
    Condition wanted = cpp.conditions().of(entry.availability());
    for (int attempt = 0; attempt < SUBTARGETS; attempt++) {
      Found found =
          settingFor(entry, wanted, table.patterns().target(), cpp)
              .map(setting -> searchIn(entry, setting, table, monitor))
              .orElse(null);
      if (found == null || found.winner.def().equals(entry.def())) {
        return found == null ? first : found;
      }
      first = first == null ? found : first;
      wanted = wanted.and(cpp.conditions().of(found.winner.availability()).not());
    }
    return first;
  }

  /** Tries other constants for as long as another pattern wins. */
  private static @Nullable Found searchIn(
      PatternEntry entry, RunSetting setting, MatcherTable table, Monitor monitor) {
    Found best = null;
    CppChecks backend = setting.newBackend();
    for (int attempt = 0; attempt < SampleConstants.ATTEMPTS; attempt++) {
      monitor.checkCancelled();
      SampleConstants immediates = new SampleConstants(setting.cpp(), backend, attempt);
      Node root = TreeDag.build(entry.source(), backend, immediates);
      PatternEntry winner = new Selector(table, backend).winnerFor(root);
      if (winner != null && winner.def().equals(entry.def())) {
        return new Found(setting, root, winner);
      } else if (winner != null && best == null) {
        best = new Found(setting, root, winner);
      }
      if (!immediates.choseAny()) {
        break;
      }
    }
    return best;
  }
}
