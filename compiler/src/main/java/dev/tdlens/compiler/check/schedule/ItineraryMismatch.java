package dev.tdlens.compiler.check.schedule;

import dev.tdlens.compiler.check.rule.FindingLog;
import dev.tdlens.compiler.check.rule.Phrases;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Example;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.machine.schedule.MachineModel;
import dev.tdlens.compiler.record.Def;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** {@code itinerary-mismatch}. */
public final class ItineraryMismatch implements Rule {
  private static final RulePage PAGE =
      new RulePage(
          "itinerary-mismatch",
          Group.SCHEDULING,
          Severity.WARNING,
          /* onByDefault= */ true,
          "An itinerary uses a unit that its processor lacks, or is replaced by a later one.",
          """
          `llvm-tblgen` declares the units and bypasses that a `ProcessorItineraries` lists, and does not
          check that its stages keep to them. The C++ that it writes then fails to compile.

          If the list has two different entries for one class, the later wins in silence. That is `info`,
          since the later one may be meant as an override. Classes that no instruction has are ignored.
          """,
          example("[Adder]"),
          example("[Adder, Multiplier]"));

  private static Example example(String units) {
    return Example.of(
        """
        def Adder : FuncUnit;
        def Multiplier : FuncUnit;
        def Product : InstrItinClass;
        def MUL : RR<"mul"> { let Itinerary = Product; }
        def Stages : ProcessorItineraries<%s, [], [
          InstrItinData<Product, [InstrStage<3, [Multiplier]>]>]>;
        def : Processor<"tiny", Stages, []>;
        """
            .formatted(units));
  }

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public void plan(RulePlan plan) {
    plan.each(ScheduleQuestions.EACH_MODEL, this::check);
  }

  private void check(MachineModel model, RuleContext backend, FindingLog log) {
    if (!model.hasItineraries()) {
      return;
    }
    Def owner = model.itineraries();
    Set<Def> used = backend.ask(ScheduleQuestions.DEMANDS).itineraries();
    Set<Def> declared = new HashSet<>(owner.defs("FU"));
    declared.addAll(owner.defs("BP"));
    Map<Def, Def> undeclared = new LinkedHashMap<>();
    for (Def data : owner.defs("IID")) {
      Def itinerary = data.def("TheClass");
      Def winner = model.dataOf(itinerary);
      if (winner == null || !used.contains(itinerary)) {
        continue;
      }
      if (winner == data) {
        needsOf(data, owner)
            .filter(each -> !declared.contains(each))
            .forEach(each -> undeclared.putIfAbsent(each, data));
      } else {
        log.add(replaced(owner, data, winner), data);
      }
    }
    if (!undeclared.isEmpty()) {
      String message =
          "The itineraries of '%s' use %s, which it does not list, so the generated C++ will not compile."
              + " Add that to its units or bypasses.";
      Diagnostic finding =
          PAGE.finding(
              message.formatted(owner.label(), Phrases.named(undeclared.keySet())), owner.span());
      for (Map.Entry<Def, Def> use : undeclared.entrySet()) {
        finding =
            finding.withRelated(
                "'" + use.getKey().label() + "' is used here", use.getValue().span());
      }
      log.add(finding, owner);
    }
  }

  /** {@code NoBypass} is declared along with any other bypass, and not otherwise. */
  private static Stream<Def> needsOf(Def data, Def owner) {
    boolean hasNone = owner.list("BP").size() > 0;
    Stream<Def> bypasses =
        data.list("OperandCycles").size() == 0 ? Stream.of() : data.defs("Bypasses").stream();
    return Stream.concat(
        data.defs("Stages").stream().flatMap(stage -> stage.defs("Units").stream()),
        bypasses.filter(each -> !(hasNone && each.isNamed("NoBypass"))));
  }

  private static Diagnostic replaced(Def owner, Def data, Def winner) {
    String message =
        "'%s' has a later itinerary for '%s', so this one is never used there. Remove it, or correct the"
            + " class of one of the two.";
    return PAGE.finding(message.formatted(owner.label(), data.def("TheClass").label()), data.span())
        .withSeverity(Severity.INFO)
        .withRelated("the later one", winner.span());
  }
}
