package dev.tdlens.compiler.check.isel;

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
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.register.Register;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.History;
import java.util.List;
import java.util.function.Consumer;

/** {@code implicit-def-mismatch}. */
public final class ImplicitDefMismatch implements Rule {
  private static final RulePage PAGE =
      new RulePage(
          "implicit-def-mismatch",
          Group.WRONG_CODE,
          Severity.WARNING,
          true,
          "A pattern sets a physical register that is not in its place in `Defs`.",
          """
          A result that has no explicit output is read from the instruction's implicit defs, in the
          order of `Defs`. The register named in the `set` plays no part. If the two differ, users
          of the result get another register, and if `Defs` lacks the register, nothing records
          that it is overwritten.

          List the registers that the pattern sets first in `Defs`, in the same order.
          """,
          example("CC"),
          example("R0, CC"));

  private static Example example(String defs) {
    return Example.of(
        """
        let Defs = [DEFS] in
        def POP : Inst<(outs), (ins GPR:$a), "pop $a", [(set R0, (i32 (ctpop GPR:$a)))]>;
        """
            .replace("DEFS", defs));
  }

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public void plan(RulePlan plan) {
    plan.eachEntry(this::check);
  }

  private void check(PatternEntry entry, RuleContext backend, Consumer<Diagnostic> report) {
    List<Def> set = entry.implicitResults();
    if (set.isEmpty() || !(entry.result().symbol() instanceof Instruction instruction)) {
      return;
    }
    List<Def> defs = instruction.implicitDefs();
    int read = entry.source().typeCount() - instruction.resultCount();
    for (int i = 0; i < set.size(); i++) {
      Def register = set.get(i);
      // Registers beyond the source's values are only overwritten, so their order does not matter.
      boolean listed =
          i < read
              ? i < defs.size() && defs.get(i) == register
              : defs.stream().anyMatch(whole -> Register.holds(whole, register));
      if (register.isA("Register") && !listed) {
        String message =
            i < read
                ? misread(register, i, instruction)
                : "The pattern sets %s, which is not in the Defs of '%s', so nothing records that it is overwritten. List it in Defs."
                    .formatted(register.name(), instruction.name());
        List<History.Write> writes = instruction.def().writesTo("Defs");
        Diagnostic finding =
            backend.withEvidence(PAGE.finding(message, PatternPlaces.of(entry)), entry);
        report.accept(
            writes.size() < 2
                ? finding
                : finding.withRelated("Defs is set here", writes.get(writes.size() - 1).span()));
        return;
      }
    }
  }

  private static String misread(Def register, int position, Instruction instruction) {
    List<Def> defs = instruction.implicitDefs();
    String name = register.name();
    return "The pattern puts its result in %s, but by the Defs of '%s' that result %s.%s List %1$s %s in Defs."
        .formatted(
            name,
            instruction.name(),
            position < defs.size()
                ? "is read from " + defs.get(position).name()
                : "has no register to be read from",
            defs.contains(register) ? "" : " Nothing records that " + name + " is overwritten.",
            position == 0 ? "first" : "at position " + (position + 1));
  }
}
