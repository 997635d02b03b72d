package dev.tdlens.compiler.isel.replay;

import dev.tdlens.compiler.isel.matcher.CheckStep;
import dev.tdlens.compiler.isel.matcher.Step;
import dev.tdlens.compiler.isel.run.select.AssumptionNames;
import dev.tdlens.compiler.machine.NodePredicate;
import dev.tdlens.compiler.machine.type.ModeCondition;
import dev.tdlens.compiler.record.Def;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Names a check by what it tests. What was observed of it then holds for every pattern that makes
 * the same check, and ceases to hold when its C++ in the {@code .td} file is edited.
 */
final class CheckNames {
  private final IdentityHashMap<Step, String> known = new IdentityHashMap<>();

  /** For a check on a value that a {@link Witness} is asked about. */
  String of(Step check) {
    return known.computeIfAbsent(check, CheckNames::spell);
  }

  private static String spell(Step check) {
    if (check instanceof CheckStep.Satisfies test) {
      NodePredicate predicate = test.predicate();
      List<?> parts =
          Arrays.asList(
              predicate.subject(),
              predicate.checks(),
              predicate.memoryType() == null ? null : predicate.memoryType().name(),
              predicate.scalarMemoryType() == null ? null : predicate.scalarMemoryType().name(),
              predicate.addressSpaces(),
              predicate.minAlignment());
      return "predicate#" + AssumptionNames.checksum(parts + predicate.code());
    } else if (check instanceof Step.TakeApart call) {
      return call.pattern().function() + "()";
    } else if (check instanceof CheckStep.IsMasked test) {
      return (test.and() ? "and " : "or ") + test.mask();
    } else if (check instanceof Step.MergeChains merge) {
      return "chains " + merge.slots().size();
    } else if (check instanceof CheckStep.Foldable) {
      return "foldable";
    } else if (check instanceof CheckStep.HasType test) {
      return "pointer " + test.result();
    }
    return check instanceof CheckStep.AllOnes ? "ones" : "zeros";
  }

  /** The C++ conditions that a subtarget must all meet. */
  static List<String> conditionsOf(List<Def> predicates, @Nullable ModeCondition mode) {
    return Stream.concat(
            predicates.stream().map(predicate -> predicate.string("CondString")),
            Stream.ofNullable(mode).map(ModeCondition::condition))
        .filter(code -> !code.isBlank())
        .distinct()
        .sorted()
        .toList();
  }
}
