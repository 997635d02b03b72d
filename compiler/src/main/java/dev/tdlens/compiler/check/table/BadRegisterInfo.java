package dev.tdlens.compiler.check.table;

import dev.tdlens.compiler.check.rule.FindingLog;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.diagnostic.BackEnd;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.record.BitValue;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.release.GeneratorTrait;
import dev.tdlens.grammar.text.Span;
import java.util.List;

/** {@code bad-register-info}. */
public final class BadRegisterInfo implements Rule {
  private static final RulePage PAGE =
      RulePage.ofError(
          "bad-register-info",
          Group.BUILD_ERRORS,
          "A list of callee-saved registers, a register bank or the pressure sets cannot be worked out.",
          """
          A `CalleeSavedRegs` is a set of registers, written as the members of a class are. A `RegisterBank`
          has at least one class. At least one class of the target is allocatable and has a pressure set.
          """,
          "def CSR : CalleeSavedRegs<(sequence \"R%u\", 2, 4)>;\n",
          "def CSR : CalleeSavedRegs<(sequence \"R%u\", 2, 3)>;\n");

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public List<BackEnd> backEnds() {
    return List.of(BackEnd.REGISTER_INFO, BackEnd.REGISTER_BANK);
  }

  @Override
  public void plan(RulePlan plan) {
    plan.once(this::checkSaveLists);
    plan.once(this::checkPressureSets);
    plan.once(this::checkBanks);
  }

  private void checkSaveLists(RuleContext backend, FindingLog log) {
    List<Def> lists = backend.defsOf("CalleeSavedRegs");
    if (!lists.isEmpty() && mayRun(BackEnd.REGISTER_INFO, backend)) {
      backend
          .registers()
          .checkSaveLists(
              lists,
              (fault, list) ->
                  log.add(
                      stopping(BackEnd.REGISTER_INFO, fault.message(), fault.span())
                          .withRelated("in this list", list.span()),
                      list));
    }
  }

  private void checkPressureSets(RuleContext backend, FindingLog log) {
    List<Def> classes = backend.defsOf("RegisterClass");
    if (!classes.isEmpty()
        && mayRun(BackEnd.REGISTER_INFO, backend)
        && classes.stream()
            .noneMatch(
                each ->
                    each.bit("isAllocatable")
                        && each.find("GeneratePressureSet") != BitValue.ZERO)) {
      String message =
          "No register class is both allocatable and has GeneratePressureSet, and LLVM needs one that is.";
      log.add(stopping(BackEnd.REGISTER_INFO, message, classes.get(0).span()), classes.get(0));
    }
  }

  private void checkBanks(RuleContext backend, FindingLog log) {
    if (!mayRun(BackEnd.REGISTER_BANK, backend)) {
      return;
    }
    List<Def> banks = backend.defsOf("RegisterBank");
    for (Def bank : banks) {
      if (bank.list("RegisterClasses").size() == 0) {
        String message = "A bank takes its size from its register classes, so list at least one.";
        log.add(stopping(BackEnd.REGISTER_BANK, message, bank.span()), bank);
      }
    }
    if (banks.isEmpty()
        && backend.build().runs(BackEnd.REGISTER_BANK)
        && backend.release().has(GeneratorTrait.BANK_REQUIRED)) {
      Def target = backend.defsOf("Target").get(0);
      String message = "The build runs -gen-register-bank, so the target needs a RegisterBank.";
      log.add(stopping(BackEnd.REGISTER_BANK, message, target.span()), target);
    }
  }

  private static boolean mayRun(BackEnd backEnd, RuleContext backend) {
    return backend.build().mayRunAny(List.of(backEnd));
  }

  private static Diagnostic stopping(BackEnd backEnd, String message, Span place) {
    return PAGE.finding(message, place).stopping(List.of(backEnd));
  }
}
