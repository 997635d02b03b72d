package dev.tdlens.compiler.check.coverage;

import dev.tdlens.compiler.check.cpp.CppRules;
import dev.tdlens.compiler.check.cpp.NodeDefs;
import dev.tdlens.compiler.check.rule.FindingLog;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Example;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.cpp.CppFacts;
import dev.tdlens.compiler.cpp.action.Action;
import dev.tdlens.compiler.cpp.action.OperationActions;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.isel.pattern.BackendQuestions;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.isel.pattern.tree.Roots;
import dev.tdlens.compiler.logic.Condition;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.machine.type.TypeSet;
import dev.tdlens.compiler.machine.type.ValueType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code missing-bitcast}. */
public final class MissingBitcast implements Rule {
  private static final RulePage PAGE =
      new RulePage(
          "missing-bitcast",
          Group.AGAINST_THE_CPP,
          Severity.INFO,
          true,
          "No pattern selects a bitcast between two legal types.",
          """
          IR may cast between any two types of one size, and `ISD::BITCAST` is Legal by default. Even
          where both types live in one register class, the cast needs a pattern, or it ends in
          "Cannot select". A type that is added later is easily left out of some pairs.

          The rule reports the pairs of each size together. It needs a subtarget in which both types
          are legal and the cast is Legal. It is silent if `Select` names the opcode. Without
          a lowering in C++, it looks only at types that share a register class and have some
          bitcast pattern.
          """,
          example(""),
          example("def : Pat<(f64 (bitconvert GPR64:$a)), (COPY_TO_REGCLASS $a, FPR)>;\n"));

  private static final int MOST_NAMED = 8;

  private record Cast(ValueType from, ValueType to) {
    @Override
    public String toString() {
      return from + " to " + to;
    }
  }

  private static Example example(String pattern) {
    return CppRules.example(
        "def : Pat<(i64 (bitconvert FPR:$a)), (COPY_TO_REGCLASS $a, GPR64)>;\n" + pattern,
        """
        addRegisterClass(MVT::i64, &Demo::GPR64RegClass);
        addRegisterClass(MVT::f64, &Demo::FPRRegClass);
        """,
        "");
  }

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public void plan(RulePlan plan) {
    plan.once(this::check);
  }

  private void check(RuleContext backend, FindingLog report) {
    CppFacts cpp = backend.cpp();
    if (cpp.uses().isDispatched(Isd.BITCAST)
        || NodeDefs.isComplexRoot(Isd.BITCAST, backend)
        || backend.ask(BackendQuestions.HAS_ERRORS)) {
      return;
    }
    Map<Cast, PatternEntry> matched = new LinkedHashMap<>();
    for (PatternEntry entry : backend.entriesRootedAt(Isd.BITCAST)) {
      PatternNode root = entry.source();
      if (root.childCount() == 1
          && root.typeCount() == 1
          && Roots.isOpen(root.child(0))
          && root.child(0).typeCount() == 1) {
        matched.putIfAbsent(new Cast(root.child(0).type(0), root.type(0)), entry);
      }
    }
    List<ValueType> types =
        cpp.actions().areRead()
            ? cpp.actions().registeredTypes().stream()
                .map(cpp.types()::named)
                .filter(Objects::nonNull)
                .toList()
            : matched.keySet().stream()
                .flatMap(cast -> Stream.of(cast.from, cast.to))
                .distinct()
                .toList();
    Map<String, List<Cast>> missing = new LinkedHashMap<>();
    for (ValueType from : types) {
      for (ValueType to : types) {
        Cast cast = new Cast(from, to);
        if (from != to
            && sizeOf(from).equals(sizeOf(to))
            && !matched.containsKey(cast)
            && arises(cast, backend)) {
          missing.computeIfAbsent(sizeOf(from), size -> new ArrayList<>()).add(cast);
        }
      }
    }
    missing.values().forEach(casts -> report(casts, matched, cpp, report));
  }

  private static String sizeOf(ValueType type) {
    return (type.isScalableVector() ? "scalable " : "") + type.bits();
  }

  private static boolean arises(Cast cast, RuleContext backend) {
    if (!Stream.of(cast.from, cast.to)
        .allMatch(type -> type.isInteger() || type.isFloatingPoint())) {
      return false;
    }
    OperationActions actions = backend.cpp().actions();
    if (!actions.areRead()) {
      return backend.registers().classes().stream()
          .map(owner -> owner.types().stream().map(TypeSet::single).toList())
          .anyMatch(held -> held.contains(cast.from) && held.contains(cast.to));
    }
    Condition both = actions.isLegal(cast.from.name()).and(actions.isLegal(cast.to.name()));
    Condition legal = both.and(actions.is(Isd.BITCAST, cast.to.name(), Action.LEGAL)).surely();
    return !legal.isFalse() && backend.processors().witness(legal, both).isPresent();
  }

  /**
   * The finding stands beside the patterns that the types have, or else where one is made legal.
   */
  private static void report(
      List<Cast> casts, Map<Cast, PatternEntry> matched, CppFacts cpp, FindingLog report) {
    Cast first = casts.get(0);
    String more = casts.size() > MOST_NAMED ? " and " + (casts.size() - MOST_NAMED) + " more" : "";
    String message =
        "No pattern selects a bitcast from %s%s. Such code ends in \"Cannot select\". Add a bitconvert pattern for each."
            .formatted(
                casts.stream()
                    .limit(MOST_NAMED)
                    .map(Cast::toString)
                    .collect(Collectors.joining(", ")),
                more);
    matched.entrySet().stream()
        .filter(pair -> pair.getKey().from == first.from || pair.getKey().from == first.to)
        .findFirst()
        .map(pair -> pair.getValue().def().locations())
        .map(locations -> locations.get(locations.size() - 1))
        .or(() -> cpp.actions().registration(first.to.name()))
        .ifPresent(place -> report.add(PAGE.finding(message, place)));
  }
}
