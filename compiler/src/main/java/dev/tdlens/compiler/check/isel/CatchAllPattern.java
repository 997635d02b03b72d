package dev.tdlens.compiler.check.isel;

import dev.tdlens.compiler.check.rule.FindingLog;
import dev.tdlens.compiler.check.rule.PatternPlaces;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Example;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.isel.pattern.tree.Roots;
import dev.tdlens.compiler.isel.reach.DeadEntries;
import dev.tdlens.compiler.isel.reach.DeadEntry;
import dev.tdlens.compiler.isel.reach.Reachability;
import dev.tdlens.compiler.record.Def;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** {@code catch-all-pattern}. */
public final class CatchAllPattern implements Rule {
  private static final int MOST_NAMED = 5;

  private static final RulePage PAGE =
      new RulePage(
          "catch-all-pattern",
          Group.WRONG_CODE,
          Severity.WARNING,
          true,
          "A source that is only a register or a type tests no opcode.",
          """
          The matcher checks nothing but the type of such a source, so every node of that type that
          reaches it is replaced by the result, with the node itself as the operand. The patterns
          after it are hidden. If it comes last, it still swallows each node that has no pattern, so
          that "Cannot select" turns into a register that is used before it is defined.

          Remove the pattern. Copies between registers are not selected: `copyPhysReg` emits them.

          A source with a C++ predicate is not reported, as that code may test the opcode.
          """,
          Example.of(
              """
              def MOV : Inst<(outs GPR:$d), (ins GPR:$a), "mov $d, $a", [(set GPR:$d, GPR:$a)]>;
              def : Pat<(add GPR:$a, GPR:$b), (ADD $a, $b)>;
              """),
          Example.of(
              """
              let isMoveReg = true, hasSideEffects = false in
              def MOV : Inst<(outs GPR:$d), (ins GPR:$a), "mov $d, $a">;
              def : Pat<(add GPR:$a, GPR:$b), (ADD $a, $b)>;
              """));

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public boolean needsSelectionDag() {
    return true;
  }

  @Override
  public void plan(RulePlan plan) {
    plan.once(this::check);
  }

  private static boolean catchesAll(PatternEntry entry) {
    return Roots.isOpen(entry.source()) && entry.source().predicates().isEmpty();
  }

  /** Whether earlier entries hide a dead def, and this rule is not the one to report that. */
  static boolean leavesToOthers(DeadEntries.DeadDef dead) {
    if (dead.shadowed().isEmpty()) {
      return false;
    }
    DeadEntry first = dead.shadowed().get(0);
    return !catchesAll(first.entry())
        && first.winners().stream().noneMatch(CatchAllPattern::catchesAll);
  }

  private void check(RuleContext backend, FindingLog report) {
    List<PatternEntry> untested = backend.entriesOfRoot(Roots.OPEN);
    if (untested.isEmpty()) {
      return;
    }
    Map<Def, List<PatternEntry>> victims = new HashMap<>();
    for (DeadEntries.DeadDef dead : backend.ask(Reachability.DEAD_DEFS)) {
      if (!dead.shadowed().isEmpty()) {
        DeadEntry first = dead.shadowed().get(0);
        first.winners().stream()
            .filter(CatchAllPattern::catchesAll)
            .forEach(
                w -> victims.computeIfAbsent(w.def(), k -> new ArrayList<>()).add(first.entry()));
      }
    }
    Set<Def> reported = new HashSet<>();
    for (PatternEntry entry : untested) {
      if (catchesAll(entry) && reported.add(entry.def())) {
        List<PatternEntry> hidden = victims.getOrDefault(entry.def(), new ArrayList<>());
        hidden.sort(Comparator.comparingInt(e -> backend.target().records().idOf(e.def())));
        report.add(describe(entry, hidden, backend), entry.def());
      }
    }
  }

  private static Diagnostic describe(
      PatternEntry entry, List<PatternEntry> hidden, RuleContext backend) {
    PatternNode source = entry.source();
    String type = source.typeCount() == 0 ? "" : source.type(0) + " ";
    List<PatternEntry> named = hidden.subList(0, Math.min(hidden.size(), MOST_NAMED));
    String names = named.stream().map(DeadEntry::nameOf).collect(Collectors.joining(", "));
    String more =
        hidden.size() > named.size() ? " and " + (hidden.size() - named.size()) + " more" : "";
    String harm =
        hidden.isEmpty()
            ? "It swallows every such node that has no pattern, where LLVM would say \"Cannot select\"."
            : "It hides " + names + more + ".";
    String message =
        ("%s tests no opcode, so any %snode that reaches it becomes %s with itself as the operand."
                + " %s Remove the pattern; copyPhysReg emits copies.")
            .formatted(PatternPlaces.subject(entry.def()), type, entry.result(), harm);
    Diagnostic finding = PAGE.finding(message, entry.span());
    for (PatternEntry victim : named) {
      finding =
          finding.withRelated(DeadEntry.nameOf(victim) + " is hidden", PatternPlaces.of(victim));
    }
    return hidden.isEmpty() ? finding : backend.withEvidence(finding, hidden.get(0));
  }
}
