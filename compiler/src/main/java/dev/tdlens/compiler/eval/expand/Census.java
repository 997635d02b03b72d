package dev.tdlens.compiler.eval.expand;

import dev.tdlens.compiler.eval.memo.Journal;
import dev.tdlens.compiler.eval.term.NamePattern;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.DefList;
import dev.tdlens.compiler.record.DefNames;
import dev.tdlens.compiler.record.Layout;
import dev.tdlens.compiler.record.NameOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Answers {@code !instances}: which defs of a class there are so far. */
final class Census {
  /** The members of one class among the first defs of the revision. */
  private static final class Roll {
    final List<Def> members = new ArrayList<>();
    int defsSeen;
  }

  private final Journal journal;
  private final Map<String, Roll> rolls = new HashMap<>();

  Census(Journal journal) {
    this.journal = journal;
  }

  void clear() {
    rolls.clear();
  }

  List<Def> instancesOf(String className, NamePattern pattern, DefNames names) {
    List<Def> earlier = earlierMembers(className);
    Object[] seen = earlier.toArray();
    journal.guard(() -> Arrays.equals(seen, earlierMembers(className).toArray()));
    List<Def> found = new ArrayList<>(earlier);
    journal.newDefs().stream().filter(def -> def.isA(className)).forEach(found::add);
    found.removeIf(def -> !pattern.occursIn(names.nameOf(def)));
    found.sort((a, b) -> NameOrder.compare(names.nameOf(a), names.nameOf(b)));
    return found;
  }

  private List<Def> earlierMembers(String className) {
    Roll roll = rolls.computeIfAbsent(className, unused -> new Roll());
    DefList defs = journal.defs();
    IdentityHashMap<Layout, Boolean> verdicts = new IdentityHashMap<>();
    Layout layout = null;
    boolean isMember = false;
    for (; roll.defsSeen < defs.size(); roll.defsSeen++) {
      if (defs.layoutAt(roll.defsSeen) != layout) {
        layout = defs.layoutAt(roll.defsSeen);
        isMember = verdicts.computeIfAbsent(layout, unseen -> unseen.isA(className));
      }
      if (isMember) {
        roll.members.add(defs.get(roll.defsSeen));
      }
    }
    return roll.members;
  }
}
