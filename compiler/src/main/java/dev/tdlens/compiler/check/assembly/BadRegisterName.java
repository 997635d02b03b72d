package dev.tdlens.compiler.check.assembly;

import dev.tdlens.compiler.check.rule.FindingLog;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.diagnostic.BackEnd;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.isel.pattern.BackendQuestions;
import dev.tdlens.compiler.machine.assembly.Assembly;
import dev.tdlens.compiler.machine.register.Register;
import dev.tdlens.compiler.record.Def;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** {@code bad-register-name}. */
public final class BadRegisterName implements Rule {
  private static final RulePage PAGE =
      RulePage.ofError(
          "bad-register-name",
          Group.BUILD_ERRORS,
          "Two registers have one name in assembly, or a register lacks a name that it promises.",
          """
          `-gen-asm-matcher` makes a function from names to registers, and stops without saying
          where if a name leads to two. Rename one. If the registers are views of the same hardware,
          set `AllowDuplicateRegisterNames` in the target's `AsmParser`. The same holds among the
          `AltNames` if `ShouldEmitMatchRegisterAltName` is set. Where repeats are allowed, one is
          still `info` if the two registers have different numbers and share no part.

          `-gen-asm-writer` needs an entry in a register's `AltNames` for each of its
          `RegAltNameIndices`.
          """,
          example("r0"),
          example("sp"));

  private static String example(String name) {
    return """
        def SP : DemoReg<"%s">;
        def : MnemonicAlias<"plus", "add">;
        """
        .formatted(name);
  }

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public List<BackEnd> backEnds() {
    return List.of(BackEnd.ASM_WRITER, BackEnd.ASM_MATCHER);
  }

  @Override
  public void plan(RulePlan plan) {
    plan.once(this::checkRepeats);
    plan.each(BackendQuestions.DEFS_OF_CLASS.about("Register"), this::checkAlternatives);
  }

  private void checkRepeats(RuleContext backend, FindingLog log) {
    Def parser = AssemblyQuestions.parser(backend).map(Assembly.Parser::def).orElse(null);
    if (parser == null) {
      return;
    }
    boolean allowed = parser.has("AllowDuplicateRegisterNames");
    if (parser.has("ShouldEmitMatchRegisterName")) {
      Names names = new Names(allowed, new HashMap<>(), log);
      for (Def register : backend.defsOf("Register")) {
        names.claim(register.text("AsmName"), register);
      }
      for (Def tuples : backend.defsOf("RegisterTuples")) {
        tuples.strings("RegAsmNames").forEach(name -> names.claim(name, tuples));
      }
    }
    if (parser.has("ShouldEmitMatchRegisterAltName")) {
      Names names = new Names(allowed, new HashMap<>(), log);
      for (Def register : backend.defsOf("Register")) {
        register.strings("AltNames").forEach(name -> names.claim(name.strip(), register));
      }
    }
  }

  /** The names that one generated function knows, each with the first register that has it. */
  private record Names(boolean mayRepeat, Map<String, Def> owners, FindingLog log) {
    void claim(String name, Def register) {
      Def owner = name.isEmpty() ? null : owners.putIfAbsent(name, register);
      if (owner == null || (mayRepeat && !areApart(register, owner))) {
        return;
      }
      String clash =
          "%s is called \"%s\" in assembly, and so is %s. "
              .formatted(
                  register.name(), name, owner == register ? "another of its names" : owner.name());
      Diagnostic finding =
          mayRepeat
              ? Diagnostic.of(
                  PAGE.code(),
                  Severity.INFO,
                  clash
                      + "Their numbers differ, and the assembler always takes the same one of them. Rename one.",
                  register.span())
              : PAGE.finding(
                      clash
                          + "Rename one, or set AllowDuplicateRegisterNames in the AsmParser if they are the same hardware.",
                      register.span())
                  .stopping(AssemblyQuestions.MATCHER);
      log.add(finding.withRelated("the other register", owner.span()), register);
    }

    /** A pair or a wider register is often numbered in its own way, and named after a part. */
    private static boolean areApart(Def one, Def other) {
      return one.isA("Register")
          && other.isA("Register")
          && !Objects.equals(one.find("HWEncoding"), other.find("HWEncoding"))
          && !Register.overlap(one, other);
    }
  }

  private void checkAlternatives(Def register, RuleContext backend, FindingLog log) {
    List<Def> kinds = register.defs("RegAltNameIndices");
    for (int i = register.list("AltNames").size(); i < kinds.size(); i++) {
      Def kind = kinds.get(i);
      if (!kind.isNamed("NoRegAltName")
          && kinds.indexOf(kind) == i
          && backend.build().mayRunAny(AssemblyQuestions.WRITER)) {
        String message =
            "%s lists '%s' in its RegAltNameIndices, but its AltNames has no entry number %d to go with it. Add the name.";
        log.add(
            PAGE.finding(message.formatted(register.name(), kind.name(), i + 1), register.span())
                .stopping(AssemblyQuestions.WRITER),
            register);
      }
    }
  }
}
