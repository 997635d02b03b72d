package dev.tdlens.compiler.run;

import dev.tdlens.compiler.dag.Node;
import dev.tdlens.compiler.lowering.Lowering;
import dev.tdlens.compiler.lowering.logic.Condition;
import dev.tdlens.compiler.matcher.MatcherTable;
import dev.tdlens.compiler.pattern.PatternEntry;
import dev.tdlens.compiler.run.input.Immediates;
import dev.tdlens.compiler.run.input.TreeDag;
import dev.tdlens.compiler.run.select.Backend;
import dev.tdlens.compiler.run.select.Selector;
import dev.tdlens.compiler.target.Target;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Looks for a subtarget and a DAG on which a pattern wins, or failing that, at least matches. */
final class SampleSearch {
  private static final int SUBTARGETS = 4;

  /** A sample's root, not yet selected, and the entry that wins it. */
  record Found(Setting setting, Node root, PatternEntry winner) {}

  private SampleSearch() {}

  /** Features that satisfy an entry, with its own opaque checks assumed to pass. */
  static Optional<Setting> settingFor(PatternEntry entry, Target target, Lowering lowering) {
    return settingFor(entry, lowering.conditions().of(entry), target, lowering);
  }

  private static Optional<Setting> settingFor(
      PatternEntry entry, Condition wanted, Target target, Lowering lowering) {
    return lowering
        .conditions()
        .sample(wanted)
        .map(
            found ->
                new Setting(target, lowering, found.features(), found.assumed())
                    .passing(entry.source()));
  }

  /**
   * Tries other subtargets, each without the earlier winners, for as long as another pattern wins.
   */
  static @Nullable Found search(PatternEntry entry, Lowering lowering, MatcherTable table) {
    Found first = null;
    Condition wanted = lowering.conditions().of(entry);
    for (int attempt = 0; attempt < SUBTARGETS; attempt++) {
      Found found =
          settingFor(entry, wanted, table.patterns().target(), lowering)
              .map(setting -> searchIn(entry, setting, table))
              .orElse(null);
      if (found == null || found.winner.def().equals(entry.def())) {
        return found == null ? first : found;
      }
      first = first == null ? found : first;
      wanted = wanted.and(lowering.conditions().of(found.winner).not());
    }
    return first;
  }

  /** Tries other constants for as long as another pattern wins. */
  private static @Nullable Found searchIn(PatternEntry entry, Setting setting, MatcherTable table) {
    Found best = null;
    Backend backend = setting.newBackend();
    for (int attempt = 0; attempt < Immediates.ATTEMPTS; attempt++) {
      Immediates immediates = new Immediates(setting.lowering(), backend, attempt);
      Node root = TreeDag.build(entry.source(), backend, immediates);
      PatternEntry winner = Selector.winnerFor(root, table, backend);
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
