package dev.tdlens.compiler.check.isel;

import dev.tdlens.compiler.check.rule.FindingLog;
import dev.tdlens.compiler.check.rule.PatternPlaces;
import dev.tdlens.compiler.check.rule.Removals;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Example;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.isel.global.GlobalFate;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.isel.pattern.tree.Roots;
import dev.tdlens.compiler.isel.reach.DeadEntries;
import dev.tdlens.compiler.isel.reach.DeadEntry;
import dev.tdlens.compiler.isel.reach.Reachability;
import dev.tdlens.compiler.isel.reach.Selectors;
import dev.tdlens.compiler.isel.reach.Shapes;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** {@code duplicate-pattern}. */
public final class DuplicatePattern implements Rule {
  private static final String REMOVE = "Remove the duplicate";

  private static final RulePage PAGE =
      new RulePage(
          "duplicate-pattern",
          Group.HOUSEKEEPING,
          Severity.WARNING,
          true,
          "A pattern repeats the source, predicates and result of another.",
          """
          The repeat is never reached, so a later edit to it changes nothing, and it often marks a
          line that was copied and not adapted. Operand names and the fragments used may differ.
          With another result it is a `shadowed-pattern`.

          Remove it. `--fix` does so where the pattern is a statement of its own, and no other root,
          macro or inferred flag needs it.

          It is `info` if the repeat comes from a `defm` or a loop that also makes live patterns.
          It is also `info` in a backend with GlobalISel if the two differ in what only GlobalISel
          tests, such as register banks or pointer types.
          """,
          Example.of(
              """
              foreach op = [add, addc] in
                def : Pat<(i32 (op GPR:$a, GPR:$b)), (ADD $a, $b)>;
              def : Pat<(add GPR:$x, GPR:$y), (ADD $x, $y)>;
              """),
          Example.of(
              """
              foreach op = [add, addc] in
                def : Pat<(i32 (op GPR:$a, GPR:$b)), (ADD $a, $b)>;
              """));

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public void plan(RulePlan plan) {
    plan.each(Reachability.DEAD_DEFS, this::check);
  }

  private void check(DeadEntries.DeadDef dead, RuleContext backend, FindingLog report) {
    PatternEntry twin = CatchAllPattern.leavesToOthers(dead) ? twinOf(dead) : null;
    // Beside a root for SelectionDAG, which reports the repeats, that of GlobalISel keeps quiet.
    if (twin == null || backend.build().isGlobalISelRoot()) {
      return;
    }
    Diagnostic finding = describe(dead.shadowed().get(0).entry(), twin, backend.selectors());
    GlobalFate global = backend.globalFateOf(dead.shadowed());
    if (global.mayUse()) {
      if (backend.selectors().selectionDag()) {
        report.add(finding.withSeverity(Severity.INFO).saying(global.remark()), dead.def());
      }
    } else if (Siblings.someLive(dead.def(), backend)) {
      String why = " The defm or loop that makes it also makes patterns that are used.";
      report.add(finding.withSeverity(Severity.INFO).saying(why), dead.def());
    } else {
      report.add(
          withRemoval(finding.saying(global.remark()), dead.shadowed().get(0).entry(), backend),
          dead.def());
    }
  }

  private static Diagnostic describe(PatternEntry entry, PatternEntry twin, Selectors selectors) {
    String message =
        "%s repeats the source, predicates and result of %s, so it is never reached%s."
            .formatted(
                PatternPlaces.subject(entry.def()),
                twin.def().hasOwnName() ? DeadEntry.nameOf(twin) : "another",
                selectors.selectionDag() ? selectors.qualifier() : "");
    return PAGE.finding(message, PatternPlaces.of(entry))
        .causedBy(PatternPlaces.causeOfLoss(twin, entry), "")
        .withRelated("the one that is used", PatternPlaces.ofRival(twin, entry));
  }

  /** The twin of a pattern implies the same flags, so a statement of its own may simply go. */
  private static Diagnostic withRemoval(
      Diagnostic finding, PatternEntry entry, RuleContext backend) {
    Diagnostic fixable = Removals.offer(finding, entry.def(), REMOVE, true, backend);
    String advice = fixable.fixes().isEmpty() ? Removals.advice(entry, REMOVE, backend) : REMOVE;
    return fixable.saying(
        " " + Character.toUpperCase(advice.charAt(0)) + advice.substring(1) + ".");
  }

  /** The entry that a def's first one repeats, if all its entries repeat one. */
  static @Nullable PatternEntry twinOf(DeadEntries.DeadDef dead) {
    PatternEntry twin = null;
    for (DeadEntry each : dead.shadowed()) {
      PatternEntry winner = each.winners().get(0);
      boolean ownVariant = winner.def() == dead.def();
      if (each.winners().size() > 1 || !(ownVariant || repeats(each.entry(), winner))) {
        return null;
      }
      twin = twin == null && !ownVariant ? winner : twin;
    }
    return twin;
  }

  private static boolean repeats(PatternEntry entry, PatternEntry other) {
    return entry.predicates().containsAll(other.predicates())
        && other.predicates().containsAll(entry.predicates())
        && rewritesAlike(entry, other);
  }

  /** Whether two entries have the same source and result, whatever their predicates. */
  static boolean rewritesAlike(PatternEntry entry, PatternEntry other) {
    Map<String, String> names = new HashMap<>();
    return sameSource(entry.source(), other.source(), names)
        && sameResult(entry.result(), other.result(), names);
  }

  private static boolean sameSource(PatternNode a, PatternNode b, Map<String, String> names) {
    if (a.name() != null && b.name() != null) {
      String earlier = names.putIfAbsent(a.name(), b.name());
      if (earlier == null
          ? Collections.frequency(names.values(), b.name()) > 1
          : !earlier.equals(b.name())) {
        return false;
      }
    }
    boolean alike = (Roots.isOpen(a) && Roots.isOpen(b)) || a.symbol().equals(b.symbol());
    alike &=
        a.childCount() == b.childCount()
            && (a.predicates().equals(b.predicates()) || testsOf(a).equals(testsOf(b)));
    for (int i = 0; alike && i < a.childCount(); i++) {
      alike = sameSource(a.child(i), b.child(i), names);
    }
    return alike;
  }

  private static Set<String> testsOf(PatternNode node) {
    return node.predicates().stream()
        .map(call -> call.predicate().codeKey())
        .collect(Collectors.toSet());
  }

  private static boolean sameResult(PatternNode a, PatternNode b, Map<String, String> names) {
    if (a.name() != null || b.name() != null) {
      return b.name() != null
          && b.name().equals(names.get(a.name()))
          && Shapes.isImmediate(a) == Shapes.isImmediate(b);
    }
    boolean alike = a.symbol().equals(b.symbol()) && a.childCount() == b.childCount();
    for (int i = 0; alike && i < a.childCount(); i++) {
      alike = sameResult(a.child(i), b.child(i), names);
    }
    return alike;
  }
}
