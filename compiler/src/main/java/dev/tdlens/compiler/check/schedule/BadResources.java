package dev.tdlens.compiler.check.schedule;

import dev.tdlens.compiler.check.rule.FieldPlaces;
import dev.tdlens.compiler.check.rule.FindingLog;
import dev.tdlens.compiler.check.rule.Phrases;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.diagnostic.BackEnd;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.machine.schedule.MachineModel;
import dev.tdlens.compiler.machine.schedule.ModelUsage;
import dev.tdlens.compiler.machine.schedule.Units;
import dev.tdlens.compiler.record.Def;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** {@code bad-resources}. */
public final class BadResources implements Rule {
  private static final RulePage PAGE =
      RulePage.ofError(
          "bad-resources",
          Group.BUILD_ERRORS,
          "A write holds a unit that its model lacks, or holds it for impossible cycles.",
          """
          `ReleaseAtCycles` and `AcquireAtCycles` are empty or have one number for each unit, and no unit is
          released before it is acquired. The units and groups of a write belong to the model that uses it,
          which a line that was copied from another model often breaks. Two groups that share a unit need a
          third that holds all the units of both.
          """,
          example("[2, 1]"),
          example("[2]"));

  private static String example(String cycles) {
    return Examples.inModel(
        """
        def Slow : SchedWriteRes<[ALU]> { let ReleaseAtCycles = %s; }
        def : InstRW<[Slow], (instrs ADD)>;
        """
            .formatted(cycles));
  }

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
    plan.each(ScheduleQuestions.EACH_MODEL, this::check);
  }

  private void check(MachineModel model, RuleContext backend, FindingLog log) {
    Units units = new Units(model, backend::defsOf);
    checkGroups(units.groups(), log);
    if (!model.costsWrites()) {
      if (!units.all().isEmpty()) {
        String message =
            "'%s' has units such as '%s', but no WriteRes or SchedWriteRes. Add one, or remove the units."
                .formatted(model.def().label(), units.all().iterator().next().label());
        log.add(inTables(PAGE.finding(message, model.def().span())), model.def());
      }
      return;
    }
    for (Def write : model.writeResources()) {
      for (Def kind : write.defs("ProcResources")) {
        if (units.of(kind) == null) {
          log.add(foreign(write, kind, model), write);
        }
      }
    }
    ModelUsage usage = backend.ask(ScheduleQuestions.USAGE.about(model));
    usage.adopted().forEach(units::adopt);
    for (Def group : units.groups()) {
      group.defs("Resources").stream()
          .filter(member -> !units.has(member))
          .forEach(member -> log.add(inTables(foreign(group, member, model)), group));
    }
    for (Def term : usage.terms()) {
      if (term.isA("ProcWriteResources") && !term.bit("Unsupported")) {
        checkCycles(term, log);
        checkBorrowed(term, model, units, backend, log);
      }
    }
  }

  /** Marks an error that only the tables of costs run into. */
  private static Diagnostic inTables(Diagnostic error) {
    return error.stopping(List.of(BackEnd.SUBTARGET));
  }

  private static Diagnostic foreign(Def user, Def kind, MachineModel model) {
    String home =
        kind.find("SchedModel") instanceof Def other
            ? "belongs to '" + other.label() + "'"
            : "belongs to no model";
    String message =
        "'%s' %s, so '%s' cannot use it. Use a unit of this model, or define this one in it."
            .formatted(kind.label(), home, model.def().label());
    return PAGE.finding(message, user.span()).withRelated("it is defined here", kind.span());
  }

  /** A {@code SchedWriteRes} of another model is reported where this model names it. */
  private static void checkBorrowed(
      Def write, MachineModel model, Units units, RuleContext backend, FindingLog log) {
    if (write.find("SchedModel") instanceof Def home
        && home != model.def()
        && !write.defs("ProcResources").stream().allMatch(units::has)) {
      Def user =
          backend.ask(ScheduleQuestions.OVERRIDES).inForceIn(model).stream()
              .filter(instRw -> instRw.defs("OperandReadWrites").contains(write))
              .findFirst()
              .orElse(model.def());
      String message =
          "'%s' holds units of '%s', which '%s' does not have. Use a write of this model."
              .formatted(write.label(), home.label(), model.def().label());
      Diagnostic finding =
          PAGE.finding(message, user.span()).withRelated("the write", write.span());
      for (Def kind : write.defs("ProcResources")) {
        finding = finding.withRelated("one of its units", kind.span());
      }
      log.add(inTables(finding), user);
    }
  }

  private static void checkCycles(Def write, FindingLog log) {
    int units = write.list("ProcResources").size();
    String releaseField =
        write.find("ResourceCycles") == null ? "ReleaseAtCycles" : "ResourceCycles";
    List<Long> release = write.integers(releaseField);
    List<Long> acquire =
        write.find("AcquireAtCycles") == null ? List.of() : write.integers("AcquireAtCycles");
    boolean fit = true;
    for (String field : List.of(releaseField, "AcquireAtCycles")) {
      int given = (field.equals(releaseField) ? release : acquire).size();
      if (given > 0 && given != units) {
        fit = false;
        String message =
            "%s has %s, but the write holds %s. Give one number for each."
                .formatted(field, Phrases.count(given, "number"), Phrases.count(units, "unit"));
        log.add(atField(write, field, message), write);
      }
    }
    for (int i = 0; fit && i < units; i++) {
      long from = acquire.isEmpty() ? 0 : acquire.get(i);
      long to = release.isEmpty() ? 1 : release.get(i);
      if ((from < 0 || from > to) && write.find("AcquireAtCycles") != null) {
        String message =
            "'%s' is acquired in cycle %d and released in cycle %d. Acquire it in a cycle from 0 to its"
                + " release.";
        String unit = write.defs("ProcResources").get(i).label();
        String field = acquire.isEmpty() ? releaseField : "AcquireAtCycles";
        log.add(atField(write, field, message.formatted(unit, from, to)), write);
      }
    }
  }

  private static Diagnostic atField(Def write, String field, String message) {
    return inTables(FieldPlaces.finding(PAGE, message, write, field));
  }

  private static void checkGroups(List<Def> groups, FindingLog log) {
    List<Set<Def>> members = groups.stream().map(g -> Set.copyOf(g.defs("Resources"))).toList();
    for (int later = 0; later < groups.size(); later++) {
      for (int earlier = 0; earlier < later; earlier++) {
        Set<Def> one = members.get(earlier);
        Set<Def> other = members.get(later);
        if (!Collections.disjoint(one, other)
            && members.stream().noneMatch(all -> all.containsAll(one) && all.containsAll(other))) {
          Def group = groups.get(later);
          String message =
              "'%s' and '%s' share a unit, so the model needs a ProcResGroup with all the units of both."
                  .formatted(group.label(), groups.get(earlier).label());
          log.add(
              PAGE.finding(message, group.span())
                  .withRelated("the other group", groups.get(earlier).span()),
              group);
        }
      }
    }
  }
}
