package dev.tdlens.compiler.check.rule;

import dev.tdlens.compiler.check.Backend;
import dev.tdlens.compiler.check.EntryRule;
import dev.tdlens.compiler.check.InstructionRule;
import dev.tdlens.compiler.check.RulePage;
import dev.tdlens.compiler.check.RulePage.Example;
import dev.tdlens.compiler.check.RulePage.Group;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.lowering.logic.Verdict;
import dev.tdlens.compiler.pattern.PatternEntry;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.History;
import dev.tdlens.compiler.record.ListValue;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.compiler.target.Instruction;
import dev.tdlens.grammar.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** {@code predicates-overridden}. */
public final class PredicatesOverridden implements EntryRule, InstructionRule {
  private static final String FIELD = "Predicates";

  private static final RulePage PAGE =
      new RulePage(
          "predicates-overridden",
          Group.FEATURES,
          Severity.WARNING,
          true,
          "A `let Predicates` discards the list that `Requires` gave.",
          """
          A `let` is applied after the parent classes and replaces the list; it does not add to it.
          The lost predicates are never tested, so the instruction is selected and assembled for
          subtargets that lack the feature. Put all predicates in one list.

          The rule is silent if the new list implies or excludes the old. It is a warning when the `def` or
          `defm` itself names `Requires`. It is `info` when the lost list comes from a class's `Requires` or
          a `let` inside a multiclass, where replacing it may be meant.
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
  public void check(PatternEntry entry, Backend backend, Consumer<Diagnostic> report) {
    if (!(entry.result().symbol() instanceof Instruction own && own.def() == entry.def())
        && entry.variant() == 0) {
      check(entry.def(), backend, report);
    }
  }

  @Override
  public void check(Instruction instruction, Backend backend, Consumer<Diagnostic> report) {
    check(instruction.def(), backend, report);
  }

  /** Walks back through the def's own steps, from each let to the step whose list it replaced. */
  private static void check(Def def, Backend backend, Consumer<Diagnostic> report) {
    for (History step = def.history(); step != null; step = step.earlier()) {
      if (step instanceof History.Write let
          && let.field().equals(FIELD)
          && let.writer() != History.Writer.DECLARATION
          && let.replaced() instanceof ListValue old
          && old.size() > 0) {
        List<String> lost = lost(old, def, backend);
        Diagnostic finding = lost.isEmpty() ? null : describe(def, let, lost);
        if (finding != null) {
          report.accept(finding);
          return;
        }
      }
    }
  }

  private static List<String> lost(ListValue old, Def def, Backend backend) {
    List<Def> kept = def.defs(FIELD);
    var conditions = backend.lowering().conditions();
    List<String> lost = new ArrayList<>();
    for (Value element : old.elements()) {
      if (element instanceof Def predicate
          && !kept.contains(predicate)
          && conditions.of(kept).implies(conditions.of(predicate)) != Verdict.YES
          && !conditions.of(kept).and(conditions.of(predicate)).isFalse()) {
        lost.add(predicate.name());
      }
    }
    return lost;
  }

  private static @Nullable Diagnostic describe(Def def, History.Write let, List<String> lost) {
    History origin = lastWriter(let.earlier());
    boolean required =
        origin instanceof History.Inherit parent && parent.className().equals("Requires");
    Span place = origin instanceof History.Write inner ? inner.span() : def.span();
    if (origin instanceof History.Inherit parent && required) {
      place = parent.span();
    } else if (let.writer() == History.Writer.BODY_LET
        || !(origin instanceof History.Write inner
            ? isOutside(let, inner, def)
            : requires(origin))) {
      return null;
    }
    String message =
        ("A let replaces the Predicates of %s, so it is chosen without a test of %s."
                + " Put all predicates in one list.")
            .formatted(
                def.isAnonymous() ? "this pattern" : "'" + def.name() + "'", Trees.listed(lost));
    return Diagnostic.of(PAGE.code(), required ? Severity.WARNING : Severity.INFO, message, place)
        .withRelated("this replaces the list", let.span());
  }

  /** Of two nested lets the inner wins, as its writer expects; a let around a defm is different. */
  private static boolean isOutside(History.Write let, History.Write inner, Def def) {
    return def.locations().size() > 1
        && inner.span().anchor().equals(def.span().anchor())
        && !let.span().anchor().equals(def.span().anchor());
  }

  /** Whether a class has its list from {@code Requires}, and not as a default to be replaced. */
  private static boolean requires(@Nullable History step) {
    return step instanceof History.Inherit parent
        && (parent.className().equals("Requires") || requires(lastWriter(parent.ofClass())));
  }

  /** The newest of a record's own steps that wrote the field. */
  private static @Nullable History lastWriter(@Nullable History history) {
    for (History step = history; step != null; step = step.earlier()) {
      if (step instanceof History.Write write
          ? write.field().equals(FIELD)
          : !History.writesTo(FIELD, ((History.Inherit) step).ofClass()).isEmpty()) {
        return step;
      }
    }
    return null;
  }
}
