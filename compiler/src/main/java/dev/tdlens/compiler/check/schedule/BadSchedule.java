package dev.tdlens.compiler.check.schedule;

import dev.tdlens.compiler.check.rule.FindingLog;
import dev.tdlens.compiler.check.rule.Phrases;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.diagnostic.BackEnd;
import dev.tdlens.compiler.machine.schedule.MachineModel;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.UnsetValue;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.compiler.release.GeneratorTrait;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** {@code bad-schedule}. */
public final class BadSchedule implements Rule {
  private static final RulePage PAGE =
      RulePage.ofError(
          "bad-schedule",
          Group.BUILD_ERRORS,
          "A scheduling record is in no model, repeats another, or names what cannot be used.",
          """
          Records such as `WriteRes` and `InstRW` stand inside `let SchedModel = ... in`, and some processor
          must use that model. A model has one `WriteRes` for a write, one `ReadAdvance` for a read and one
          `ItinRW` for an itinerary class. An alias gives a write for a write and a read for a read, and
          what it gives is not aliased again. The writes that a `ReadAdvance` names must be in use.
          """,
          Examples.inModel("") + "def : InstRW<[Quick], (instrs ADD)>;\n",
          Examples.inModel("def : InstRW<[Quick], (instrs ADD)>;"));

  private static final List<String> NEED_A_MODEL =
      List.of(
          "ProcWriteResources",
          "ReadAdvance",
          "InstRW",
          "ItinRW",
          "RegisterFile",
          "RetireControlUnit",
          "MemoryQueue",
          "STIPredicate");

  private static final List<String> MAY_HAVE_A_MODEL =
      List.of("SchedReadAdvance", "ProcResourceUnits", "ProcResGroup");

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public List<BackEnd> backEnds() {
    return ScheduleQuestions.READERS;
  }

  @Override
  public void plan(RulePlan plan) {
    plan.once(this::checkMembership);
    plan.each(ScheduleQuestions.EACH_MODEL, this::checkRepeats);
    plan.once(this::checkAliases);
    plan.once(this::checkValidWrites);
  }

  private void checkMembership(RuleContext backend, FindingLog log) {
    Set<Def> known = new HashSet<>();
    backend.ask(ScheduleQuestions.MODELS).forEach(model -> known.add(model.def()));
    for (String kind : Stream.concat(NEED_A_MODEL.stream(), MAY_HAVE_A_MODEL.stream()).toList()) {
      for (Def member : backend.defsOf(kind)) {
        Value model = member.get("SchedModel");
        if (model instanceof Def unused && known.add(unused)) {
          String message =
              "No processor uses '%s', so llvm-tblgen cannot place its records. Name it in a"
                  + " ProcessorModel, or leave its file out.";
          log.add(
              PAGE.finding(message.formatted(unused.label()), unused.span())
                  .withRelated("the first of its records", member.span()),
              unused);
        } else if (model == UnsetValue.UNSET && NEED_A_MODEL.contains(kind)) {
          String message = "This record is in no model. Move it inside `let SchedModel = ... in`.";
          log.add(PAGE.finding(message, member.span()), member);
        }
      }
    }
  }

  private void checkRepeats(MachineModel model, RuleContext backend, FindingLog log) {
    for (MachineModel.Repeat repeat : model.repeats()) {
      if (isNoticed(repeat, model, backend)) {
        String message =
            "'%s' defines '%s' twice. Remove one of the two."
                .formatted(model.def().label(), repeat.subject().label());
        log.add(
            PAGE.finding(message, repeat.later().span())
                .withRelated("the other definition", repeat.earlier().span()),
            repeat.later());
      }
    }
  }

  private static boolean isNoticed(
      MachineModel.Repeat repeat, MachineModel model, RuleContext backend) {
    if (repeat.later().isA("ItinRW")) {
      return backend.ask(ScheduleQuestions.DEMANDS).itineraries().contains(repeat.subject());
    }
    return backend.release().has(GeneratorTrait.SINGLE_BINDINGS)
        || backend.ask(ScheduleQuestions.USAGE.about(model)).terms().contains(repeat.earlier());
  }

  private void checkAliases(RuleContext backend, FindingLog log) {
    Map<Def, Def> givenBy = new HashMap<>();
    for (Def alias : backend.ask(ScheduleQuestions.BY_NAME.about("SchedAlias"))) {
      Def matched = alias.def("MatchRW");
      Def meaning = alias.def("AliasRW");
      givenBy.putIfAbsent(meaning, alias);
      Def earlier = givenBy.get(matched);
      if (matched.isA("SchedWrite") != meaning.isA("SchedWrite")) {
        String message =
            "One of %s is a write and the other a read. An alias needs two of a kind."
                .formatted(Phrases.named(List.of(matched, meaning)));
        log.add(PAGE.finding(message, alias.span()), alias);
      } else if (earlier != null) {
        String message =
            "'%s' is what an alias stands for, so it cannot have an alias itself. Let that alias stand"
                + " for '%s' directly.";
        log.add(
            PAGE.finding(message.formatted(matched.label(), meaning.label()), alias.span())
                .withRelated("that alias", earlier.span()),
            alias);
      }
    }
  }

  private void checkValidWrites(RuleContext backend, FindingLog log) {
    List<Def> advances =
        backend.defsOf("ProcReadAdvance").stream()
            .filter(each -> each.isSet("SchedModel") && each.list("ValidWrites").size() > 0)
            .toList();
    if (advances.isEmpty() || !backend.release().has(GeneratorTrait.VALID_WRITES_IN_USE)) {
      return;
    }
    Set<Def> used = effectsInUse(backend);
    for (Def advance : advances) {
      List<Def> idle = advance.defs("ValidWrites").stream().filter(w -> !used.contains(w)).toList();
      if (!idle.isEmpty()) {
        String message =
            "No instruction uses %s, so no read can be advanced from there. Take that out of this list."
                .formatted(Phrases.named(idle));
        log.add(PAGE.finding(message, advance.span()), advance);
      }
    }
  }

  private static Set<Def> effectsInUse(RuleContext backend) {
    Deque<Def> pending = new ArrayDeque<>();
    backend.ask(ScheduleQuestions.DEMANDS).effects().forEach(pending::addAll);
    for (String kind : List.of("InstRW", "ItinRW")) {
      backend.defsOf(kind).forEach(each -> pending.addAll(each.defs("OperandReadWrites")));
    }
    backend.defsOf("SchedAlias").forEach(alias -> pending.add(alias.def("AliasRW")));
    Set<Def> used = new HashSet<>();
    while (!pending.isEmpty()) {
      Def next = pending.remove();
      if (!used.add(next)) {
        continue;
      }
      if (next.isA("WriteSequence")) {
        pending.addAll(next.defs("Writes"));
      } else if (next.isA("SchedVariant")) {
        next.defs("Variants").forEach(variant -> pending.addAll(variant.defs("Selected")));
      }
    }
    return used;
  }
}
