package dev.tdlens.compiler.isel.global;

import dev.tdlens.compiler.diagnostic.BackEnd;
import dev.tdlens.compiler.diagnostic.Build;
import dev.tdlens.compiler.isel.global.mir.Banks;
import dev.tdlens.compiler.isel.pattern.BackendQuestions;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternSet;
import dev.tdlens.compiler.isel.pattern.tree.Roots;
import dev.tdlens.compiler.query.Answers;
import dev.tdlens.compiler.query.Question;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.grammar.text.SourceFile;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The questions about GlobalISel. None is worked out unless a rule asks it. */
public final class GlobalQuestions {
  /**
   * A root that includes the one at hand, and from which the build generates GlobalISel.
   *
   * @param file its own text
   */
  public record WiderRoot(SourceFile file, Equivalents equivalents) {}

  /** An entry that SelectionDAG never selects, with those that it selects instead, if any. */
  public record Loss(PatternEntry entry, List<PatternEntry> winners) {}

  /** It is looked for only if GlobalISel's errors or its skipped patterns are wanted. */
  public static final Question<Optional<WiderRoot>> WIDER_ROOT = Question.input("wider root");

  /** An importer with all the declarations that GlobalISel is built with. */
  public static final Question<Importer> IMPORTER =
      Question.of("importer", GlobalQuestions::importer);

  public static final Question.Family<Loss, GlobalFate> FATE =
      Question.family("fate in GlobalISel", GlobalQuestions::fate);

  private static final Question<Importer> OWN_IMPORTER =
      Question.of("importer of the root", answers -> importer(answers, ownEquivalents(answers)));

  private static final Question<Banks> BANKS =
      Question.of(
          "banks",
          answers ->
              new Banks(defsOf(answers, "RegisterBank"), answers.ask(BackendQuestions.REGISTERS)));

  /** The entries of a root that are skipped, in table order. */
  public static final Question.Family<String, List<EntryImport>> SKIPPED =
      Question.family(
          "skipped imports",
          (answers, root) ->
              importsOf(answers, root, entry -> true).filter(each -> !each.isImported()).toList());

  /** The entries of a root that are imported with a fault. Only the suspects are imported. */
  public static final Question.Family<String, List<EntryImport>> FAULTY =
      Question.family("faulty imports", GlobalQuestions::faulty);

  private GlobalQuestions() {}

  private static Importer importer(Answers answers) {
    Optional<WiderRoot> wider = answers.ask(WIDER_ROOT);
    return wider.isEmpty()
        ? answers.ask(OWN_IMPORTER)
        : importer(answers, wider.get().equivalents());
  }

  private static Importer importer(Answers answers, Equivalents equivalents) {
    // A new release comes with new registers.
    return new Importer(
        equivalents,
        answers.ask(BackendQuestions.REGISTERS),
        patterns(answers).target().release(),
        answers.ask(BackendQuestions.BUILD));
  }

  private static Equivalents ownEquivalents(Answers answers) {
    return Equivalents.of(
        name -> defsOf(answers, name), patterns(answers).target().records().byNumericName());
  }

  private static GlobalFate fate(Answers answers, Loss loss) {
    // The order of reading breaks ties, and changes with that of the entries.
    answers.ask(BackendQuestions.ENTRIES_OF_ROOT.about(Roots.of(loss.entry.source())));
    Build build = answers.ask(BackendQuestions.BUILD);
    boolean own =
        build.runs(BackEnd.GLOBAL_ISEL) && build.otherRootsOf(BackEnd.GLOBAL_ISEL).isEmpty();
    return new GlobalContest(answers.ask(OWN_IMPORTER), answers.ask(BANKS), patterns(answers), own)
        .fateOf(loss.entry, loss.winners);
  }

  private static List<EntryImport> faulty(Answers answers, String root) {
    FaultScreen screen = new FaultScreen(answers.ask(IMPORTER));
    return importsOf(answers, root, screen::suspects)
        .filter(each -> each.isImported() && !each.faults().isEmpty())
        .toList();
  }

  private static Stream<EntryImport> importsOf(
      Answers answers, String root, Predicate<PatternEntry> wanted) {
    Importer importer = answers.ask(IMPORTER);
    return answers.ask(BackendQuestions.ENTRIES_OF_ROOT.about(root)).stream()
        .filter(wanted)
        .map(entry -> importer.importOf(entry, patterns(answers)));
  }

  private static List<Def> defsOf(Answers answers, String className) {
    return answers.ask(BackendQuestions.DEFS_OF_CLASS.about(className));
  }

  /** They serve only for the defaults of an entry's own operands, and for the order of defs. */
  private static PatternSet patterns(Answers answers) {
    return answers.peek(BackendQuestions.PATTERNS);
  }
}
