package dev.tdlens.compiler.check.coverage;

import dev.tdlens.compiler.check.cpp.CppRules;
import dev.tdlens.compiler.check.rule.FindingLog;
import dev.tdlens.compiler.check.rule.PatternPlaces;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Example;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.cpp.action.OperationActions;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.isel.pattern.BackendQuestions;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.machine.node.Opcode;
import dev.tdlens.compiler.query.Question;
import java.util.List;
import java.util.Map;

/** {@code no-plain-address}. */
public final class NoPlainAddress implements Rule {
  private static final RulePage PAGE =
      new RulePage(
          "no-plain-address",
          Group.NEVER_MATCHES,
          Severity.INFO,
          true,
          "A load or a store is matched only with an offset.",
          """
          An address is often just a register, since LLVM folds an offset of zero away. If every
          pattern for some load or store needs an `add` or another node in its address, such an
          access ends in "Cannot select". Add a pattern that takes a register and passes an offset
          of zero.

          A complex pattern counts as taking any address. The rule is silent if the lowering
          gives the access another action than Legal, and if `Select` names the opcode and no pattern at all
          takes a register for it.
          """,
          example(""),
          example("def : Pat<(i32 (load GPR:$p)), (LD $p, 0)>;\n"));

  private static final Question<List<Opcode>> OPCODES =
      RuleContext.question("loads and stores", backend -> List.of(Isd.LOAD, Isd.STORE));

  private static Example example(String pattern) {
    return Example.of(
        """
        def LD : Inst<(outs GPR:$d), (ins GPR:$p, simm8:$k), "ld $d, $k, $p">;
        def : Pat<(i32 (load (add GPR:$p, simm8:$k))), (LD $p, $k)>;
        """
            + pattern);
  }

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public void plan(RulePlan plan) {
    plan.each(OPCODES, this::check);
  }

  private void check(Opcode opcode, RuleContext backend, FindingLog report) {
    Map<MatchedAccess, List<PatternEntry>> groups = MatchedAccess.entries(opcode, backend);
    List<MatchedAccess> plain =
        groups.entrySet().stream()
            .filter(group -> group.getValue().stream().anyMatch(NoPlainAddress::takesAnyAddress))
            .map(Map.Entry::getKey)
            .toList();
    if (backend.ask(BackendQuestions.HAS_ERRORS)
        || (plain.isEmpty() && backend.cpp().uses().isDispatched(opcode))) {
      return;
    }
    OperationActions actions = backend.cpp().actions();
    groups.forEach(
        (access, entries) -> {
          PatternEntry entry =
              entries.stream().filter(NoPlainAddress::needsOffset).findFirst().orElse(null);
          if (entry != null
              && plain.stream().noneMatch(access::meets)
              && access.mayBeLegal(actions)) {
            String message =
                ("Every pattern for %s needs an offset or another node in its address. An access through"
                        + " a plain register ends in \"Cannot select\". Add a pattern that passes an offset of 0.")
                    .formatted(access.describe());
            report.add(PAGE.finding(message, PatternPlaces.of(entry)), entry.def());
          }
        });
  }

  private static boolean takesAnyAddress(PatternEntry entry) {
    return MatchedAccess.isOpen(MatchedAccess.addressOf(entry));
  }

  /** An address that is a target node is made by C++, which may make no other. */
  private static boolean needsOffset(PatternEntry entry) {
    Opcode address = CppRules.opcodeOf(MatchedAccess.addressOf(entry));
    return address != null && address.isGeneric();
  }
}
