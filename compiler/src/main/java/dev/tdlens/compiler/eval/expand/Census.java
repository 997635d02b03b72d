package dev.tdlens.compiler.eval.expand;

import dev.tdlens.compiler.eval.memo.Journal;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.DefList;
import dev.tdlens.compiler.record.DefNames;
import dev.tdlens.compiler.record.Layout;
import dev.tdlens.compiler.record.NameOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Answers {@code !instances}: which defs of a class there are so far. */
final class Census implements Journal.Members {
  /** The members of one class among the first defs of the revision. */
  private static final class Roll {
    private final String className;
    private final List<Def> members = new ArrayList<>();
    private int defsSeen;

    /** The layouts of other defs, which may yet join through a forward-declared class. */
    private final Set<Layout> candidates = new HashSet<>();

    /** By serial, the layout that was last asked and its answer. Both outlast a revision. */
    private @Nullable Layout[] asked = new Layout[0];

    private final BitSet answers = new BitSet();
    private final BitSet open = new BitSet();

    Roll(String className) {
      this.className = className;
    }

    List<Def> extendOver(DefList defs) {
      for (; defsSeen < defs.size(); defsSeen++) {
        int serial = defs.serialAt(defsSeen);
        if (serial >= asked.length) {
          asked = Arrays.copyOf(asked, 2 * serial + 1);
        }
        if (asked[serial] != defs.layoutAt(defsSeen)) {
          asked[serial] = defs.layoutAt(defsSeen);
          Layout layout = defs.layoutAt(defsSeen);
          answers.set(serial, layout.isA(className));
          open.set(serial, !answers.get(serial) && layout.mayGainAncestors());
        }
        if (answers.get(serial)) {
          members.add(defs.get(defsSeen));
        } else if (open.get(serial)) {
          candidates.add(defs.layoutAt(defsSeen));
        }
      }
      return members;
    }

    void restart() {
      members.clear();
      candidates.clear();
      defsSeen = 0;
    }
  }

  private final Journal journal;
  private final Function<String, @Nullable Layout> completions;
  private final Map<String, Roll> rolls = new HashMap<>();

  /** The completions must be looked up without a read, since replays use them. */
  Census(Journal journal, Function<String, @Nullable Layout> completions) {
    this.completions = completions;
    this.journal = journal;
  }

  /** Forgets the classes that the last revision did not ask about. */
  void startRevision() {
    rolls.values().removeIf(roll -> roll.defsSeen == 0);
    rolls.values().forEach(Roll::restart);
  }

  List<Def> instancesOf(String className, Predicate<String> wanted, DefNames names) {
    List<Def> earlier = earlierMembers(className);
    journal.dependOnMembers(className, earlier);
    List<Def> found = new ArrayList<>(earlier);
    journal.newDefs().stream()
        .filter(def -> def.layout().isA(className, names::completionOf))
        .forEach(found::add);
    found.removeIf(def -> !wanted.test(names.nameOf(def)));
    found.sort((a, b) -> NameOrder.compare(names.nameOf(a), names.nameOf(b)));
    return found;
  }

  @Override
  public List<Def> earlierMembers(String className) {
    Roll roll = rolls.computeIfAbsent(className, Roll::new);
    List<Def> members = roll.extendOver(journal.defs());
    if (roll.candidates.stream().noneMatch(layout -> layout.isA(className, completions))) {
      return members;
    }
    return IntStream.range(0, journal.defs().size())
        .mapToObj(journal.defs()::get)
        .filter(def -> def.layout().isA(className, completions))
        .toList();
  }
}
