package dev.tdlens.compiler.isel.reach;

import dev.tdlens.compiler.cpp.CppFacts;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.logic.Condition;
import dev.tdlens.compiler.logic.IntegerSet;
import dev.tdlens.compiler.logic.Verdict;
import java.util.ArrayList;
import java.util.List;

/** Decides whether some earlier entries, alone or between them, leave nothing to a later one. */
final class Coverage {
  private final CppFacts cpp;

  Coverage(CppFacts cpp) {
    this.cpp = cpp;
  }

  /** Overlapping entries that cover a source, with none to spare; none if all together do not. */
  List<PatternEntry> winnersOver(Flattened later, List<Overlap> candidates) {
    Condition tried = later.availability(cpp);
    List<Overlap> overlaps = new ArrayList<>();
    for (Overlap overlap : candidates) {
      Condition rival = overlap.earlier().availability(cpp);
      if (overlap.position() == Overlap.WHOLLY && tried.implies(rival) == Verdict.YES) {
        return List.of(overlap.earlier().entry);
      } else if (!tried.and(rival).isFalse()) {
        overlaps.add(overlap);
      }
    }
    if (overlaps.isEmpty() || !covers(overlaps, later)) {
      return List.of();
    }
    List<Overlap> needed = new ArrayList<>(overlaps);
    for (int i = needed.size() - 1; i >= 0; i--) {
      Overlap spared = needed.remove(i);
      if (!covers(needed, later)) {
        needed.add(i, spared);
      }
    }
    return needed.stream().map(overlap -> overlap.earlier().entry).toList();
  }

  private boolean covers(List<Overlap> overlaps, Flattened later) {
    Condition left = later.availability(cpp);
    Condition taken = Condition.FALSE;
    for (Overlap overlap : overlaps) {
      if (overlap.position() == Overlap.WHOLLY) {
        taken = taken.or(overlap.earlier().availability(cpp));
      }
    }
    if (left.implies(taken) == Verdict.YES) {
      return true;
    }
    Condition rest = left.and(taken.not());
    return overlaps.stream()
        .mapToInt(Overlap::position)
        .distinct()
        .anyMatch(at -> at != Overlap.WHOLLY && coversConstant(overlaps, later, at, rest));
  }

  private boolean coversConstant(List<Overlap> overlaps, Flattened later, int at, Condition rest) {
    IntegerSet left = Immediates.acceptedBy(later.node(at), cpp);
    // A predicate that accepts nothing is no fault of the earlier entries.
    if (left.when(rest).isEmpty()) {
      return false;
    }
    left = left.when(rest);
    for (Overlap overlap : overlaps) {
      if (overlap.position() == at) {
        IntegerSet taken = Immediates.acceptedBy(overlap.constant(), cpp);
        left = left.minus(taken.when(overlap.earlier().availability(cpp)));
      }
    }
    return left.isEmpty();
  }
}
