package dev.tdlens.compiler.check.isel;

import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Example;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.cpp.subtarget.Conditions;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.logic.Condition;
import dev.tdlens.compiler.logic.Verdict;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.History;
import dev.tdlens.compiler.record.ListValue;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.grammar.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code predicates-overridden}. */
public final class PredicatesOverridden implements Rule {
  private static final String FIELD = "Predicates";
  private static final Pattern PLAIN_LIST = Pattern.compile("[\\w\\s=<]*\\[([\\w\\s,]+)][\\s>;]*");

  private static final RulePage PAGE =
      new RulePage(
          "predicates-overridden",
          Group.FEATURES,
          Severity.WARNING,
          true,
          "A list of `Predicates` replaces another that was meant to stay.",
          """
          A `let` is applied after the parent classes and replaces the list; it does not add to it.
          Nor does an inner `let` add to an outer one, or a later parent class to an earlier one.
          The lost predicates are never tested, so the instruction is selected and assembled for
          subtargets that lack the feature. Put all predicates in one list.

          The rule is silent if the new list implies the old. It is a warning when the `def` or
          `defm` itself names the `Requires` that is lost. It is `info` when the lost list comes
          from a class, a parameter or another `let`, where replacing it may be meant. Then it is
          also silent if the new list excludes the old, or if every processor that meets the new
          list meets the old.
          """,
          Example.of(
              """
              let Predicates = [HasMul] in
              def FMUL : RR<"fmul">, Requires<[HasFPU]>;
              """),
          Example.of(
              """
              def FMUL : RR<"fmul">, Requires<[HasMul, HasFPU]>;
              """));

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public void plan(RulePlan plan) {
    plan.eachEntry(this::checkEntry);
    plan.eachInstruction(this::checkInstruction);
  }

  private void checkEntry(PatternEntry entry, RuleContext backend, Consumer<Diagnostic> report) {
    if (!(entry.result().symbol() instanceof Instruction own && own.def() == entry.def())
        && entry.variant() == 0) {
      check(entry.def(), backend, report);
    }
  }

  private void checkInstruction(
      Instruction instruction, RuleContext backend, Consumer<Diagnostic> report) {
    check(instruction.def(), backend, report);
  }

  /**
   * Walks back through the def's own steps. Of several losses it reports a proven one, or the
   * oldest.
   */
  private static void check(Def def, RuleContext backend, Consumer<Diagnostic> report) {
    Diagnostic oldest = null;
    for (History step = def.history(); step != null; step = step.earlier()) {
      Diagnostic finding = null;
      if (step instanceof History.Write let
          && let.field().equals(FIELD)
          && let.writer() != History.Writer.DECLARATION
          && let.replaced() instanceof ListValue old
          && old.size() > 0) {
        finding = replacedByLet(def, let, old, backend);
      } else if (step instanceof History.Inherit parent
          && (isRequires(parent) || isRequires(parent.earlier()))
          && writes(parent)) {
        finding = replacedByParent(def, parent, backend);
      }
      if (finding != null && (oldest == null || oldest.severity() == Severity.INFO)) {
        oldest = finding;
      }
    }
    if (oldest != null) {
      report.accept(oldest);
    }
  }

  private static @Nullable Diagnostic replacedByLet(
      Def def, History.Write let, ListValue old, RuleContext backend) {
    if (def.defs(FIELD).containsAll(old.elements())) {
      return null;
    }
    History origin = lastWriter(let.earlier());
    boolean meant =
        (let.writer() == History.Writer.BODY_LET && !isRequires(origin))
            || isDefault(innermost(origin));
    return origin == null || meant ? null : describe(def, origin, let, old.elements(), backend);
  }

  private static boolean isDefault(@Nullable History step) {
    return step instanceof History.Write write && write.writer() == History.Writer.DECLARATION;
  }

  /** No value is kept of what a parent replaces, so this reads a list that is spelt out. */
  private static @Nullable Diagnostic replacedByParent(
      Def def, History.Inherit parent, RuleContext backend) {
    History origin = lastWriter(parent.earlier());
    History written = origin == null ? null : innermost(origin);
    if (origin == null || written == null || isDefault(written)) {
      return null;
    }
    List<Def> old =
        namesIn(written, backend).stream()
            .map(name -> backend.find("Predicate", name))
            .filter(Objects::nonNull)
            .toList();
    return describe(def, origin, parent, old, backend);
  }

  /** The names in a step's list, if it is nothing but names. */
  private static List<String> namesIn(History step, RuleContext backend) {
    Matcher list = PLAIN_LIST.matcher(backend.textOf(spanOf(step)));
    return list.matches() ? List.of(list.group(1).strip().split("[\\s,]+", -1)) : List.of();
  }

  /** The parameters of a multiclass or a loop that one list has and the other lacks. */
  private static List<String> lostParameters(History origin, History winner, RuleContext backend) {
    List<String> kept = namesIn(winner, backend);
    return namesIn(origin, backend).stream()
        .filter(
            name ->
                !kept.isEmpty() && !kept.contains(name) && backend.find("Predicate", name) == null)
        .toList();
  }

  private static List<String> lost(
      List<? extends Value> old, Def def, boolean proven, RuleContext backend) {
    List<Def> kept = def.defs(FIELD);
    Conditions conditions = backend.cpp().conditions();
    Condition chosen = conditions.of(kept);
    List<String> lost = new ArrayList<>();
    for (Value element : old) {
      if (element instanceof Def predicate && !kept.contains(predicate)) {
        Condition met = conditions.of(predicate);
        // A multiclass or a class is often used again for the opposite subtarget.
        boolean reversed = chosen.and(met).isFalse() && !(proven && def.locations().size() == 1);
        if (chosen.implies(met) != Verdict.YES
            && !reversed
            && (proven
                || backend.processors().witness(chosen.and(met.not()), chosen).isPresent())) {
          lost.add(predicate.label());
        }
      }
    }
    return lost;
  }

  private static @Nullable Diagnostic describe(
      Def def, History origin, History winner, List<? extends Value> old, RuleContext backend) {
    List<String> lost = lost(old, def, isRequires(origin), backend);
    boolean proven = isRequires(origin) && !lost.isEmpty();
    if (lost.isEmpty() && isRequires(origin)) {
      lost = lostParameters(origin, winner, backend);
    }
    if (lost.isEmpty()) {
      return null;
    }
    String message =
        "%s replaces the Predicates of %s, so it is chosen without a test of %s. Put all predicates in one list."
            .formatted(
                winner instanceof History.Inherit parent
                    ? "The later parent '" + parent.className() + "'"
                    : "A let",
                !def.hasOwnName() ? "this pattern" : "'" + def.name() + "'",
                Trees.listed(lost));
    Severity severity = proven ? Severity.WARNING : Severity.INFO;
    Span place = placeOf(def, origin, winner);
    Span replacing = spanOf(Objects.requireNonNullElse(lastWriter(def.history()), winner));
    Diagnostic finding =
        Diagnostic.of(PAGE.code(), severity, message, place)
            .causedBy(replacing, String.join(", ", lost))
            .withRelated("this replaces the list", replacing);
    Span list = spanOf(Objects.requireNonNullElse(innermost(origin), origin));
    return list.equals(place) ? finding : finding.withRelated("this list is lost", list);
  }

  /** The lost list if the def's own statement has it, and else the def or its defm. */
  private static Span placeOf(Def def, History origin, History winner) {
    boolean inMulticlass = def.locations().size() > 1;
    boolean ownOrigin = spanOf(origin).anchor().equals(def.span().anchor());
    boolean ownWinner = spanOf(winner).anchor().equals(def.span().anchor());
    if (isRequires(origin)
        || (origin instanceof History.Write && inMulticlass && ownOrigin && !ownWinner)) {
      return spanOf(origin);
    }
    return ownOrigin || ownWinner ? def.span() : def.locations().get(def.locations().size() - 1);
  }

  private static boolean isRequires(@Nullable History step) {
    return step instanceof History.Inherit parent && parent.className().equals("Requires");
  }

  private static Span spanOf(History step) {
    return step instanceof History.Write write ? write.span() : ((History.Inherit) step).span();
  }

  /** The let, declaration or {@code Requires} from which a step has its list. */
  private static @Nullable History innermost(@Nullable History step) {
    return step instanceof History.Inherit parent && !isRequires(parent)
        ? innermost(lastWriter(parent.ofClass()))
        : step;
  }

  /** The newest of a record's own steps that wrote the field. */
  private static @Nullable History lastWriter(@Nullable History history) {
    History step = history;
    while (step != null && !writes(step)) {
      step = step.earlier();
    }
    return step;
  }

  private static boolean writes(History step) {
    return step instanceof History.Write write
        ? write.field().equals(FIELD)
        : lastWriter(((History.Inherit) step).ofClass()) != null;
  }
}
