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
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Answers {@code !instances}: which defs of a class there are so far. */
final class Census {
  /** The members of one class among the first defs of the revision. */
  private static final class Roll {
    private final String className;
    private final List<Def> members = new ArrayList<>();
    private int defsSeen;

    /** By serial, the layout that was last asked and its answer. Both outlast a revision. */
    private @Nullable Layout[] asked = new Layout[0];

    private final BitSet answers = new BitSet();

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
          answers.set(serial, defs.layoutAt(defsSeen).isA(className));
        }
        if (answers.get(serial)) {
          members.add(defs.get(defsSeen));
        }
      }
      return members;
    }

    void restart() {
      members.clear();
      defsSeen = 0;
    }
  }

  private final Journal journal;
  private final Map<String, Roll> rolls = new HashMap<>();

  Census(Journal journal) {
    this.journal = journal;
  }

  /** Forgets the classes that the last revision did not ask about. */
  void startRevision() {
    rolls.values().removeIf(roll -> roll.defsSeen == 0);
    rolls.values().forEach(Roll::restart);
  }

  List<Def> instancesOf(String className, Predicate<String> wanted, DefNames names) {
    List<Def> earlier = earlierMembers(className);
    Object[] seen = earlier.toArray();
    journal.guard(() -> Arrays.equals(seen, earlierMembers(className).toArray()));
    List<Def> found = new ArrayList<>(earlier);
    journal.newDefs().stream().filter(def -> def.isA(className)).forEach(found::add);
    found.removeIf(def -> !wanted.test(names.nameOf(def)));
    found.sort((a, b) -> NameOrder.compare(names.nameOf(a), names.nameOf(b)));
    return found;
  }

  private List<Def> earlierMembers(String className) {
    return rolls.computeIfAbsent(className, Roll::new).extendOver(journal.defs());
  }
}
