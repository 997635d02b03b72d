package dev.tdlens.compiler.isel.meaning;

import dev.tdlens.compiler.isel.meaning.node.Exactness;
import dev.tdlens.compiler.isel.meaning.node.MeansComments;
import dev.tdlens.compiler.isel.pattern.BackendQuestions;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.SdNode;
import dev.tdlens.compiler.query.Answers;
import dev.tdlens.compiler.query.Question;
import dev.tdlens.compiler.record.Def;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the lessons on each instruction. A search for faults needs only the exact ones, and so
 * never looks at the entries whose root is an intrinsic or a target's own node.
 */
final class LessonIndex {
  static final LessonIndex EXACT = new LessonIndex();
  static final LessonIndex ALL = new LessonIndex();

  private static final Question<Set<Def>> UNKNOWN =
      Question.of("unknown instructions", answers -> answers.ask(MeansComments.ALL).unknown());

  private final Question.Family<String, List<PatternEntry>> ofRoot =
      Question.family("entries with a meaning", this::entriesOfRoot);
  private final Question.Family<String, List<Lesson>> lessonsOfRoot =
      Question.family("lessons of a root", this::lessonsOfRoot);
  private final Question<List<String>> roots = Question.of("roots with a meaning", this::findRoots);
  private final Question<Map<Def, List<Lesson>>> byInstruction =
      Question.of("lessons", this::gather);
  private final Question.Family<Instruction, List<Lesson>> ofInstruction =
      Question.family("lessons of an instruction", this::lessonsOf);

  private final Question.Family<Instruction, List<List<Lesson>>> runsOfInstruction =
      Question.family(
          "runs of lessons", (answers, instruction) -> inRuns(on(instruction, answers)));

  private final Question.Family<String, Map<List<Object>, List<Lesson>>> sequencesOfRoot =
      Question.family("sequences of a root", this::sequencesOfRoot);
  private final Question<Map<List<Object>, List<Lesson>>> byShape =
      Question.of("sequences", this::gatherSequences);
  private final Question.Family<List<Object>, List<Lesson>> ofShape =
      Question.family(
          "lessons of a sequence",
          (answers, shape) -> answers.ask(byShape).getOrDefault(shape, List.of()));

  private LessonIndex() {}

  /** What the patterns whose results have a sequence's shape say of it. */
  List<Lesson> on(Sequence sequence, Answers answers) {
    return sequence.instructions().stream().anyMatch(each -> isUnknown(each, answers))
        ? List.of()
        : answers.ask(ofShape.about(sequence.shape()));
  }

  /** The lessons on an instruction, the simplest first. */
  List<Lesson> on(Instruction instruction, Answers answers) {
    return answers.ask(ofInstruction.about(instruction));
  }

  /**
   * The same, with the neighbours that {@linkplain Lesson#duplicates duplicate} each other joined.
   */
  List<List<Lesson>> runsOn(Instruction instruction, Answers answers) {
    return answers.ask(runsOfInstruction.about(instruction));
  }

  static List<List<Lesson>> inRuns(List<Lesson> lessons) {
    List<List<Lesson>> runs = new ArrayList<>();
    for (int from = 0, to = 1; from < lessons.size(); from = to++) {
      Lesson first = lessons.get(from);
      while (to < lessons.size()
          && lessons.get(to).flag() == first.flag()
          && lessons.get(to).duplicates(first)) {
        to++;
      }
      runs.add(lessons.subList(from, to));
    }
    return runs;
  }

  /** Whether a comment says that patterns tell nothing of an instruction. */
  static boolean isUnknown(Instruction instruction, Answers answers) {
    return answers.ask(UNKNOWN).contains(instruction.def());
  }

  List<String> roots(Answers answers) {
    return answers.ask(roots);
  }

  /** The entries of a root as they were written. Their commuted copies mean the same. */
  Question<List<PatternEntry>> entries(String root) {
    return ofRoot.about(root);
  }

  private List<String> findRoots(Answers answers) {
    var declared = answers.ask(MeansComments.OF_NODES);
    List<String> found = new ArrayList<>();
    answers
        .ask(BackendQuestions.PATTERNS)
        .entriesByRoot()
        .forEach(
            (root, entries) -> {
              if (this == ALL
                  || !(entries.get(0).source().symbol() instanceof SdNode node)
                  || Exactness.isKnown(node, declared)) {
                found.add(root);
              }
            });
    return found;
  }

  private List<PatternEntry> entriesOfRoot(Answers answers, String root) {
    var declared = answers.ask(MeansComments.OF_NODES);
    List<PatternEntry> found = new ArrayList<>();
    for (PatternEntry entry : answers.ask(BackendQuestions.ENTRIES_OF_ROOT.about(root))) {
      if (entry.variant() == 0 && (this == ALL || Exactness.in(entry.source(), declared) == null)) {
        found.add(entry);
      }
    }
    return found;
  }

  private List<Lesson> lessonsOfRoot(Answers answers, String root) {
    var declared = answers.ask(MeansComments.OF_NODES);
    List<Lesson> found = new ArrayList<>();
    for (PatternEntry entry : answers.ask(entries(root))) {
      Lesson lesson =
          Lesson.of(entry, this == EXACT || Exactness.in(entry.source(), declared) == null);
      if (lesson != null) {
        found.add(lesson);
      }
    }
    return found;
  }

  private Map<List<Object>, List<Lesson>> sequencesOfRoot(Answers answers, String root) {
    var declared = answers.ask(MeansComments.OF_NODES);
    Map<List<Object>, List<Lesson>> found = new HashMap<>();
    for (PatternEntry entry : answers.ask(entries(root))) {
      boolean longer = entry.resultIndex(0) == 0 && Lesson.of(entry, true) == null;
      Sequence sequence = longer ? Sequence.of(entry.result()) : null;
      if (sequence != null) {
        boolean exact = this == EXACT || Exactness.in(entry.source(), declared) == null;
        found
            .computeIfAbsent(sequence.shape(), key -> new ArrayList<>(2))
            .add(Lesson.of(entry, sequence, exact));
      }
    }
    return found;
  }

  private Map<List<Object>, List<Lesson>> gatherSequences(Answers answers) {
    Map<List<Object>, List<Lesson>> all = new HashMap<>();
    for (String root : roots(answers)) {
      answers
          .ask(sequencesOfRoot.about(root))
          .forEach(
              (shape, lessons) ->
                  all.computeIfAbsent(shape, key -> new ArrayList<>(2)).addAll(lessons));
    }
    all.values().forEach(lessons -> lessons.sort(Lesson.SIMPLEST_FIRST));
    return all;
  }

  private Map<Def, List<Lesson>> gather(Answers answers) {
    Map<Def, List<Lesson>> all = new HashMap<>();
    for (String root : roots(answers)) {
      for (Lesson lesson : answers.ask(lessonsOfRoot.about(root))) {
        all.computeIfAbsent(lesson.instruction().def(), key -> new ArrayList<>(2)).add(lesson);
      }
    }
    return all;
  }

  private List<Lesson> lessonsOf(Answers answers, Instruction instruction) {
    if (isUnknown(instruction, answers)) {
      return List.of();
    }
    List<Lesson> lessons =
        new ArrayList<>(answers.ask(byInstruction).getOrDefault(instruction.def(), List.of()));
    lessons.sort(Lesson.SIMPLEST_FIRST);
    MeansComments.Means means =
        answers.ask(MeansComments.ALL).instructions().get(instruction.def());
    if (means != null) {
      lessons.add(0, Lesson.of(instruction, means));
    }
    return lessons;
  }
}
