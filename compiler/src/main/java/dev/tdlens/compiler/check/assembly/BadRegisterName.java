package dev.tdlens.compiler.check.assembly;

import dev.tdlens.compiler.check.rule.FindingLog;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.diagnostic.BackEnd;
import dev.tdlens.compiler.isel.pattern.BackendQuestions;
import dev.tdlens.compiler.machine.assembly.Assembly;
import dev.tdlens.compiler.record.Def;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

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
          `AltNames` if `ShouldEmitMatchRegisterAltName` is set.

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
    if (parser == null || parser.has("AllowDuplicateRegisterNames")) {
      return;
    }
    if (parser.has("ShouldEmitMatchRegisterName")) {
      Map<String, Def> owners = new HashMap<>();
      for (Def register : backend.defsOf("Register")) {
        claim(register.text("AsmName"), register, owners, log);
      }
      for (Def tuples : backend.defsOf("RegisterTuples")) {
        tuples.strings("RegAsmNames").forEach(name -> claim(name, tuples, owners, log));
      }
    }
    if (parser.has("ShouldEmitMatchRegisterAltName")) {
      Map<String, Def> owners = new HashMap<>();
      for (Def register : backend.defsOf("Register")) {
        register.strings("AltNames").forEach(name -> claim(name.strip(), register, owners, log));
      }
    }
  }

  private static void claim(String name, Def register, Map<String, Def> owners, FindingLog log) {
    Def owner = name.isEmpty() ? null : owners.putIfAbsent(name, register);
    if (owner != null) {
      String message =
          "%s is called \"%s\" in assembly, and so is %s. Rename one, or set AllowDuplicateRegisterNames in the AsmParser if they are the same hardware."
              .formatted(
                  register.name(), name, owner == register ? "another of its names" : owner.name());
      log.add(
          PAGE.finding(message, register.span())
              .withRelated("the other register", owner.span())
              .stopping(AssemblyQuestions.MATCHER),
          register);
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
