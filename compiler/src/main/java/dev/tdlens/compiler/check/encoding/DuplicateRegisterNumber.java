package dev.tdlens.compiler.check.encoding;

import dev.tdlens.compiler.check.rule.FindingLog;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Example;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.isel.pattern.BackendQuestions;
import dev.tdlens.compiler.machine.encoding.EncodedOperand;
import dev.tdlens.compiler.machine.encoding.Encoding;
import dev.tdlens.compiler.machine.register.Register;
import dev.tdlens.compiler.machine.register.RegisterClass;
import dev.tdlens.compiler.query.Question;
import dev.tdlens.compiler.record.BitsValue;
import dev.tdlens.compiler.record.Def;
import java.math.BigInteger;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** {@code duplicate-register-number}. */
public final class DuplicateRegisterNumber implements Rule {
  private static final RulePage PAGE =
      new RulePage(
          "duplicate-register-number",
          Group.ENCODINGS,
          Severity.INFO,
          true,
          "Two registers of one class have the same `HWEncoding`.",
          """
          An instruction that names either register is encoded alike, so one of them is silently
          replaced by the other. This is what a copied line looks like. Correct the number.

          The rule looks for a slip: one or two repeats in a class that is otherwise numbered
          apart, that an encoding uses, and whose field has a number to spare. Registers that share
          a name or a part, or that list each other in `Aliases`, may share a number.
          """,
          example(2),
          example(3));

  private static final int MOST_SLIPS = 2;

  /** For each class that an encoding takes register numbers from, the most bits that it keeps. */
  private static final Question<Map<Def, Integer>> FIELD_WIDTHS =
      RuleContext.question("widths of register fields", DuplicateRegisterNumber::fieldWidths);

  private static Example example(int number) {
    return Example.of(
        """
        class Numbered<int n, string name> : DemoReg<name> { let HWEncoding = n; }
        def V0 : Numbered<0, "v0">;
        def V1 : Numbered<1, "v1">;
        def V2 : Numbered<2, "v2">;
        def V3 : Numbered<%d, "v3">;
        def VR : RegisterClass<"Demo", [i32], 32, (add V0, V1, V2, V3)>;
        """
            .formatted(number));
  }

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public void plan(RulePlan plan) {
    plan.each(BackendQuestions.DEFS_OF_CLASS.about("RegisterClass"), this::check);
  }

  private static Map<Def, Integer> fieldWidths(RuleContext backend) {
    Map<Def, Integer> widths = new HashMap<>();
    for (Encoding encoding : backend.ask(EncodingQuestions.EMITTED)) {
      for (EncodedOperand operand : EncodedOperand.allOf(encoding.instruction())) {
        Def registers = operand.type().registerClass();
        if (registers != null) {
          operand
              .plainBitsIn(encoding)
              .ifPresent(bits -> widths.merge(registers, bits.bitCount(), Math::max));
        }
      }
    }
    return widths;
  }

  /** The members of a class that are defs and have a number. */
  static List<Def> membersOf(Def registerClass, RuleContext backend) {
    RegisterClass declared = backend.registers().registerClass(registerClass);
    return declared == null
        ? List.of()
        : declared.members().stream()
            .map(Register::origin)
            .filter(
                def ->
                    def.find("HWEncoding") instanceof BitsValue bits && bits.toLong().isPresent())
            .filter(def -> !def.has("isArtificial"))
            .toList();
  }

  static long numberOf(Def register) {
    return register.bits("HWEncoding").toLong().orElseThrow();
  }

  private void check(Def registerClass, RuleContext backend, FindingLog log) {
    List<Def> members = membersOf(registerClass, backend);
    Map<Long, Def> byNumber = new HashMap<>();
    Map<Def, Def> twins = new LinkedHashMap<>();
    for (Def register : members) {
      Def other = byNumber.putIfAbsent(numberOf(register), register);
      if (other != null && !areOne(register, other)) {
        twins.put(register, other);
      }
    }
    // Zero is also what a register gets that has no number, so it counts only in a full row.
    if (!twins.isEmpty() && Collections.max(byNumber.keySet()) >= members.size()) {
      twins.keySet().removeIf(register -> numberOf(register) == 0);
    }
    if (twins.isEmpty() || twins.size() > Math.min(MOST_SLIPS, members.size() / 3)) {
      return;
    }
    Map<Def, Integer> widths = backend.ask(FIELD_WIDTHS);
    int width =
        widths.isEmpty()
            ? BigInteger.valueOf(Collections.max(byNumber.keySet())).bitLength()
            : widths.getOrDefault(registerClass, 0);
    if (width < Integer.SIZE && members.size() > 1L << width) {
      return;
    }
    twins.forEach(
        (register, other) -> {
          String message =
              "%s has the number %d, as %s has, so an operand of '%s' encodes them alike. Correct the HWEncoding of one."
                  .formatted(
                      register.name(), numberOf(register), other.name(), registerClass.name());
          log.add(
              PAGE.finding(message, register.span())
                  .withRelated("the other register", other.span()),
              register);
        });
  }

  /** Whether two defs stand for the same hardware. */
  private static boolean areOne(Def one, Def other) {
    return one.text("AsmName").equalsIgnoreCase(other.text("AsmName"))
        || one.defs("Aliases").contains(other)
        || other.defs("Aliases").contains(one)
        || Register.overlap(one, other);
  }
}
