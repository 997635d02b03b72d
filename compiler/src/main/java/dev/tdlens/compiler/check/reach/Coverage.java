package dev.tdlens.compiler.check.reach;

import dev.tdlens.compiler.lowering.Lowering;
import dev.tdlens.compiler.lowering.fragment.ImmediateSet;
import dev.tdlens.compiler.lowering.logic.Condition;
import dev.tdlens.compiler.lowering.logic.Verdict;
import dev.tdlens.compiler.pattern.PatternEntry;
import java.util.ArrayList;
import java.util.List;

/** Decides whether some earlier entries, alone or between them, leave nothing to a later one. */
final class Coverage {
  private final Lowering lowering;

  Coverage(Lowering lowering) {
    this.lowering = lowering;
  }

  /** Overlapping entries that cover a source, with none to spare; none if all together do not. */
  List<PatternEntry> winnersOver(Flattened later, List<Overlap> candidates) {
    Condition tried = lowering.conditions().of(later.entry);
    List<Overlap> overlaps = new ArrayList<>();
    for (Overlap overlap : candidates) {
      Condition rival = lowering.conditions().of(overlap.earlier().entry);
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
    Condition left = lowering.conditions().of(later.entry);
    Condition taken = Condition.FALSE;
    for (Overlap overlap : overlaps) {
      if (overlap.position() == Overlap.WHOLLY) {
        taken = taken.or(lowering.conditions().of(overlap.earlier().entry));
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
    ImmediateSet left = Immediates.acceptedBy(later.node(at), lowering);
    // A predicate that accepts nothing is no fault of the earlier entries.
    if (left.when(rest).isEmpty()) {
      return false;
    }
    left = left.when(rest);
    for (Overlap overlap : overlaps) {
      if (overlap.position() == at) {
        ImmediateSet taken = Immediates.acceptedBy(overlap.constant(), lowering);
        left = left.minus(taken.when(lowering.conditions().of(overlap.earlier().entry)));
      }
    }
    return left.isEmpty();
  }
}
