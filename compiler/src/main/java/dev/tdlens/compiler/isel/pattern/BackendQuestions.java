package dev.tdlens.compiler.isel.pattern;

import dev.tdlens.compiler.cpp.CppFacts;
import dev.tdlens.compiler.diagnostic.Build;
import dev.tdlens.compiler.isel.pattern.tree.DroppedPattern;
import dev.tdlens.compiler.isel.pattern.tree.InstructionFlags;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternSet;
import dev.tdlens.compiler.isel.pattern.tree.Roots;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.SdNode;
import dev.tdlens.compiler.machine.Target;
import dev.tdlens.compiler.machine.register.RegisterBank;
import dev.tdlens.compiler.machine.type.TypeSystem;
import dev.tdlens.compiler.query.Answers;
import dev.tdlens.compiler.query.Question;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.release.LlvmRelease;
import dev.tdlens.compiler.source.Program;
import java.util.List;
import java.util.Set;

/**
 * What the earlier phases found, as questions. The program and the patterns are new after every
 * edit, so each of the other questions picks out a part of them that most edits leave alone.
 */
public final class BackendQuestions {
  public static final Question<Program> PROGRAM = Question.input("program");
  public static final Question<PatternSet> PATTERNS = Question.input("patterns");

  public static final Question<Build> BUILD = Question.input("build");
  public static final Question<Set<String>> ENABLED_RULES = Question.input("enabled rules");

  /** It changes with the C++ files, and with the target's features and types. */
  public static final Question<CppFacts> CPP = Question.input("C++");

  public static final Question<LlvmRelease> RELEASE =
      Question.of("release", answers -> target(answers).release());

  public static final Question<TypeSystem> TYPES =
      Question.of("types", answers -> target(answers).types());

  public static final Question<RegisterBank> REGISTERS =
      Question.of("registers", answers -> target(answers).registers());

  /** The well-formed {@code SDNode} defs, in ID order. */
  public static final Question<List<SdNode>> NODES =
      Question.of("nodes", answers -> target(answers).nodes());

  /** The defs of a class, in ID order. A copy, so that it keeps no other def alive. */
  public static final Question.Family<String, List<Def>> DEFS_OF_CLASS =
      Question.family(
          "defs of a class",
          (answers, name) -> List.copyOf(target(answers).records().derivedFrom(name)));

  /** The {@linkplain Roots roots} that have entries, sorted. */
  public static final Question<List<String>> ROOTS =
      Question.of("roots", answers -> List.copyOf(answers.ask(PATTERNS).entriesByRoot().keySet()));

  /** The entries of a {@linkplain Roots root}, in table order. */
  public static final Question.Family<String, List<PatternEntry>> ENTRIES_OF_ROOT =
      Question.family(
          "entries of a root",
          (answers, root) -> answers.ask(PATTERNS).entriesByRoot().getOrDefault(root, List.of()));

  /** The entries of a {@code Pattern} or {@code Instruction} def, as written first. */
  public static final Question.Family<Def, List<PatternEntry>> ENTRIES_OF_DEF =
      Question.family("entries of a def", BackendQuestions::entriesOf);

  public static final Question.Family<Instruction, InstructionFlags> FLAGS =
      Question.family(
          "flags", (answers, instruction) -> answers.ask(PATTERNS).flagsOf(instruction));

  public static final Question<List<DroppedPattern>> DROPPED =
      Question.of("dropped patterns", answers -> answers.ask(PATTERNS).dropped());

  /** Whether an error has cost a pattern, or the types and registers that all rest on. */
  public static final Question<Boolean> HAS_ERRORS =
      Question.of(
          "has errors",
          answers ->
              !answers.ask(PATTERNS).allCompiled()
                  || !answers.ask(PATTERNS).target().diagnostics().isEmpty());

  private BackendQuestions() {}

  /** Thousands of defs are asked about, so each depends only on the roots at which it competes. */
  private static List<PatternEntry> entriesOf(Answers answers, Def def) {
    List<PatternEntry> entries = answers.peek(PATTERNS).entriesOf(def);
    entries.forEach(entry -> answers.ask(ENTRIES_OF_ROOT.about(Roots.of(entry.source()))));
    return entries.isEmpty() ? answers.ask(PATTERNS).entriesOf(def) : entries;
  }

  private static Target target(Answers answers) {
    return answers.ask(PATTERNS).target();
  }
}
