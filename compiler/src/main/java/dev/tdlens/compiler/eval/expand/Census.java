package dev.tdlens.compiler.eval.expand;

import dev.tdlens.compiler.eval.memo.Journal;
import dev.tdlens.compiler.eval.term.NamePattern;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.DefNames;
import dev.tdlens.compiler.record.NameOrder;
import java.util.ArrayList;
import java.util.HashMap;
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
    List<Def> earlier = List.copyOf(earlierMembers(className));
    journal.guard(() -> earlier.equals(earlierMembers(className)));
    List<Def> found = new ArrayList<>(earlier);
    journal.newDefs().stream().filter(def -> def.isA(className)).forEach(found::add);
    found.removeIf(def -> !pattern.occursIn(names.nameOf(def)));
    found.sort((a, b) -> NameOrder.compare(names.nameOf(a), names.nameOf(b)));
    return found;
  }

  private List<Def> earlierMembers(String className) {
    Roll roll = rolls.computeIfAbsent(className, unused -> new Roll());
    List<Def> defs = journal.defs();
    for (; roll.defsSeen < defs.size(); roll.defsSeen++) {
      if (defs.get(roll.defsSeen).isA(className)) {
        roll.members.add(defs.get(roll.defsSeen));
      }
    }
    return roll.members;
  }
}
