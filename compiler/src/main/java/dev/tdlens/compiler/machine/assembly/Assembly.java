package dev.tdlens.compiler.machine.assembly;

import dev.tdlens.compiler.diagnostic.Build;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.record.Def;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The printers and the assembler that a build generates for a target.
 *
 * @param parser null if no assembler is generated
 * @param missing the runs that ask for a writer or a parser which the target does not list
 */
public record Assembly(List<Printer> printers, @Nullable Parser parser, List<Build.Run> missing) {
  /** An {@code AsmWriter}. Only one that knows the subtarget tests an alias's predicates. */
  public record Printer(int variant, boolean knowsSubtarget) {}

  /**
   * An {@code AsmParser}.
   *
   * @param prefix what the names of the instructions that it takes start with
   */
  public record Parser(Def def, List<Dialect> dialects, String prefix) {
    /** The dialects in which it reads an instruction, or an alias for one. */
    public List<Dialect> dialectsOf(Def spelt, Instruction instruction) {
      return instruction.name().startsWith(prefix)
          ? dialects.stream().filter(dialect -> dialect.takes(spelt)).toList()
          : List.of();
    }
  }

  /**
   * Where a run's options are not known, it is taken to generate every printer, and the first
   * parser.
   */
  public static Assembly of(Def target, List<Build.Run> writerRuns, List<Build.Run> matcherRuns) {
    List<Build.Run> missing = new ArrayList<>();
    Set<Printer> printers = new LinkedHashSet<>();
    for (Build.Run run : writerRuns) {
      List<Def> listed = target.defs("AssemblyWriters");
      List<Def> chosen = run.options().isEmpty() ? listed : chosen(listed, run, "-asmwriternum");
      for (Def writer : chosen) {
        int variant = (int) writer.integer("Variant");
        printers.add(new Printer(variant, writer.integer("PassSubtarget") != 0));
      }
      if (chosen.isEmpty()) {
        missing.add(run);
      }
    }
    Parser parser = null;
    for (Build.Run run : matcherRuns) {
      List<Def> chosen = chosen(target.defs("AssemblyParsers"), run, "-asmparsernum");
      if (chosen.isEmpty()) {
        missing.add(run);
      } else if (parser == null) {
        List<Dialect> dialects =
            target.defs("AssemblyParserVariants").stream().map(Dialect::of).toList();
        parser = new Parser(chosen.get(0), dialects, run.valueOf("-match-prefix").orElse(""));
      }
    }
    return new Assembly(List.copyOf(printers), parser, List.copyOf(missing));
  }

  /** The def whose number an option gives, if there is one. */
  private static List<Def> chosen(List<Def> listed, Build.Run run, String option) {
    int number =
        run.valueOf(option)
            .filter(text -> text.matches("\\d{1,9}"))
            .map(Integer::valueOf)
            .orElse(0);
    return number < listed.size() ? List.of(listed.get(number)) : List.of();
  }
}
