package dev.tdlens.compiler.check.property;

import dev.tdlens.compiler.check.rule.FindingLog;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Example;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.isel.pattern.BackendQuestions;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.register.Register;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.StringValue;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code sibling-mismatch}. */
public final class SiblingMismatch implements Rule {
  private static final RulePage PAGE =
      new RulePage(
          "sibling-mismatch",
          Group.PROPERTIES,
          Severity.INFO,
          true,
          "One form of an instruction lacks a register or a flag that its other forms have.",
          """
          The forms of an instruction usually share a `let Defs = [...]`, and a form that is added outside it
          overwrites the flags unseen: LLVM may then put it between a comparison and its branch. The same goes
          for `Uses`, `hasDelaySlot` and `isCall`. Give the form what the others have.

          Forms are the real instructions that have one mnemonic and that patterns select for one operation. A
          form is reported only if it is the only one that differs, and at least two agree.
          """,
          example(""),
          example("let Defs = [CC] in "));

  private static final List<String> FLAGS = List.of("hasDelaySlot", "isCall");
  private static final int FEWEST_FORMS = 3;

  /** The first word of a one-line text, unless an operand is printed as a part of it. */
  private static final Pattern MNEMONIC = Pattern.compile("\\s*([A-Za-z][\\w.]*+)(?!\\$)[^\\n]*");

  private static Example example(String let) {
    return Example.of(
        """
        let Defs = [CC] in {
          def ANDrr : RR<"and">;
          def ANDri : RI<"and", simm8>;
        }
        %sdef ANDrq : RI<"and", uimm4>;
        def : Pat<(and GPR:$a, uimm4:$k), (ANDrq $a, $k)>;
        def : Pat<(and GPR:$a, simm8:$k), (ANDri $a, $k)>;
        def : Pat<(and GPR:$a, GPR:$b), (ANDrr $a, $b)>;
        """
            .formatted(let));
  }

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public void plan(RulePlan plan) {
    plan.each(BackendQuestions.ROOTS, this::check);
  }

  private void check(String root, RuleContext backend, FindingLog report) {
    Set<Instruction> selected = new LinkedHashSet<>();
    for (PatternEntry entry : backend.entriesOfRoot(root)) {
      if (entry.result().symbol() instanceof Instruction real && !real.is("isPseudo")) {
        selected.add(real);
      }
    }
    Map<String, Set<Instruction>> byMnemonic = new LinkedHashMap<>();
    for (Instruction instruction : selected) {
      if (instruction.def().find("AsmString") instanceof StringValue text) {
        Matcher word = MNEMONIC.matcher(text.value());
        if (word.matches()) {
          byMnemonic.computeIfAbsent(word.group(1), key -> new LinkedHashSet<>()).add(instruction);
        }
      }
    }
    byMnemonic.forEach(
        (mnemonic, forms) -> {
          if (forms.size() >= FEWEST_FORMS) {
            new Forms(mnemonic, List.copyOf(forms), report).compare();
          }
        });
  }

  private record Forms(String mnemonic, List<Instruction> all, FindingLog report) {
    void compare() {
      for (String flag : FLAGS) {
        reportLoner(form -> form.is(flag), flag, flag);
      }
      for (String list : List.of("Defs", "Uses")) {
        // What all forms but one have, one of the first two has.
        all.stream()
            .limit(2)
            .flatMap(form -> form.def().defs(list).stream())
            .distinct()
            .forEach(
                register ->
                    reportLoner(
                        form -> names(form, list, register),
                        list,
                        "'" + register.name() + "' in " + list));
      }
    }

    private void reportLoner(Predicate<Instruction> has, String field, String what) {
      List<Instruction> lacking = all.stream().filter(has.negate()).toList();
      if (lacking.size() != 1) {
        return;
      }
      Def loner = lacking.get(0).def();
      Def sibling = all.stream().filter(has).findFirst().orElseThrow().def();
      String message =
          "'%s' lacks %s, which the other %d forms of '%s' for this operation have. Add it, unless this form differs."
              .formatted(loner.label(), what, all.size() - 1, mnemonic);
      Diagnostic finding = PAGE.finding(message, loner.span());
      report.add(
          FlagPlaces.showing(finding, loner, field)
              .withRelated("'" + sibling.label() + "' has it", sibling.span()),
          loner);
    }
  }

  /** A wider or a narrower register counts too, since the forms may differ in their width. */
  private static boolean names(Instruction form, String list, Def register) {
    return form.def().defs(list).stream()
        .anyMatch(own -> Register.holds(own, register) || Register.holds(register, own));
  }
}
