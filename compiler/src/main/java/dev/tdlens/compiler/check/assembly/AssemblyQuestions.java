package dev.tdlens.compiler.check.assembly;

import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.diagnostic.BackEnd;
import dev.tdlens.compiler.diagnostic.Build;
import dev.tdlens.compiler.machine.assembly.Assembly;
import dev.tdlens.compiler.query.Question;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.FieldException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** What the rules of this package share. */
final class AssemblyQuestions {
  static final List<BackEnd> WRITER = List.of(BackEnd.ASM_WRITER);
  static final List<BackEnd> MATCHER = List.of(BackEnd.ASM_MATCHER);

  static final Question<Assembly> ASSEMBLY =
      RuleContext.question("printers and parser", AssemblyQuestions::read);

  /** The names by which the assembler knows a register in an asm string. */
  static final Question<Set<String>> REGISTER_NAMES =
      RuleContext.question(
          "registers' names",
          backend ->
              backend.defsOf("Register").stream()
                  .map(register -> register.text("AsmName"))
                  .collect(Collectors.toSet()));

  private AssemblyQuestions() {}

  /** The assembler that the build generates, or may generate. */
  static Optional<Assembly.Parser> parser(RuleContext backend) {
    return Optional.ofNullable(backend.ask(ASSEMBLY).parser());
  }

  private static Assembly read(RuleContext backend) {
    Build build = backend.build();
    Def target = backend.defsOf("Target").get(0);
    boolean assembles = build.known() || showsAssembler(target, backend);
    try {
      return Assembly.of(
          target,
          build.possibleRunsOf(BackEnd.ASM_WRITER),
          assembles ? build.possibleRunsOf(BackEnd.ASM_MATCHER) : List.of());
    } catch (FieldException unreadable) {
      // Without knowing the variants, nothing can be said of any asm string.
      return new Assembly(List.of(), null, List.of());
    }
  }

  /** Whether a description has anything that only an assembler needs. Many just print. */
  private static boolean showsAssembler(Def target, RuleContext backend) {
    return target.writesTo("AssemblyParsers").size() > 1
        || target.writesTo("AssemblyParserVariants").size() > 1
        || backend.defsOf("AsmOperandClass").size() > 1
        || !backend.defsOf("MnemonicAlias").isEmpty()
        || !backend.defsOf("InstAlias").isEmpty();
  }
}
