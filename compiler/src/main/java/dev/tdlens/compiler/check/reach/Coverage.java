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

  /** The fewest and earliest of the overlapping entries that cover a source; none if all do not. */
  List<PatternEntry> winnersOver(Flattened later, List<Overlap> overlaps) {
    if (!covers(overlaps, later)) {
      return List.of();
    }
    for (Overlap overlap : overlaps) {
      if (covers(List.of(overlap), later)) {
        return List.of(overlap.earlier().entry);
      }
    }
    List<Overlap> needed = new ArrayList<>(overlaps);
    for (int i = needed.size() - 1; i >= 0; i--) {
      Overlap tried = needed.remove(i);
      if (!covers(needed, later)) {
        needed.add(i, tried);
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
