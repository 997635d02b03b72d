package dev.tdlens.compiler.check.rule;

import dev.tdlens.compiler.cpp.CppFacts;
import dev.tdlens.compiler.diagnostic.Build;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.isel.global.GlobalFate;
import dev.tdlens.compiler.isel.global.GlobalQuestions;
import dev.tdlens.compiler.isel.global.Importer;
import dev.tdlens.compiler.isel.pattern.BackendQuestions;
import dev.tdlens.compiler.isel.pattern.tree.InstructionFlags;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternSet;
import dev.tdlens.compiler.isel.pattern.tree.Roots;
import dev.tdlens.compiler.isel.reach.DeadEntry;
import dev.tdlens.compiler.isel.reach.Selectors;
import dev.tdlens.compiler.isel.run.Samples;
import dev.tdlens.compiler.logic.Condition;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.Symbol;
import dev.tdlens.compiler.machine.Target;
import dev.tdlens.compiler.machine.node.Opcode;
import dev.tdlens.compiler.machine.register.RegisterBank;
import dev.tdlens.compiler.machine.type.TypeSystem;
import dev.tdlens.compiler.query.Answers;
import dev.tdlens.compiler.query.Question;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.release.LlvmRelease;
import dev.tdlens.compiler.source.Program;
import dev.tdlens.grammar.text.Span;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * All that a rule may look at. Each call is noted, and the check that made it runs again when the
 * answer changes. So a check stays correct whatever it asks, and stays quick if it asks narrowly.
 */
public final class RuleContext {
  private record Name(String className, String name) {}

  private record SampleWanted(PatternEntry entry, Map<String, Long> constants) {}

  private static final Question.Family<Name, Optional<Def>> NAMED =
      family(
          "def of a name",
          (backend, of) ->
              Optional.ofNullable(backend.target().records().find(of.className, of.name)));

  private static final Question.Family<SampleWanted, Optional<Diagnostic.Evidence>> SAMPLE =
      family("sample", RuleContext::sample);

  private static final Question.Family<String, Boolean> HAS_CLASS =
      family("class of a name", (backend, name) -> backend.target().records().hasClass(name));

  private static final Question<Processors> PROCESSORS =
      question("processors", RuleContext::readProcessors);

  private final Answers answers;

  public RuleContext(Answers answers) {
    this.answers = answers;
  }

  /** Declares a question of a rule's own, in place of a cache. See {@link Question}. */
  public static <V> Question<V> question(String name, Function<RuleContext, V> work) {
    return Question.of(name, answers -> work.apply(new RuleContext(answers)));
  }

  /** Declares a question of a rule's own for each key. */
  public static <K, V> Question.Family<K, V> family(
      String name, BiFunction<RuleContext, K, V> work) {
    return Question.family(name, (answers, key) -> work.apply(new RuleContext(answers), key));
  }

  /** The answer to any question, such as one of {@link BackendQuestions}. */
  public <V> V ask(Question<V> question) {
    return answers.ask(question);
  }

  /** The whole program. A check that asks for it runs again after every edit. */
  public Program program() {
    return ask(BackendQuestions.PROGRAM);
  }

  /** All patterns. A check that asks for them runs again after every edit. */
  public PatternSet patterns() {
    return ask(BackendQuestions.PATTERNS);
  }

  /** The whole target. A check that asks for it runs again after every edit. */
  public Target target() {
    return patterns().target();
  }

  public CppFacts cpp() {
    return ask(BackendQuestions.CPP);
  }

  /** The runs of {@code llvm-tblgen} that the target's build makes. */
  public Build build() {
    return ask(BackendQuestions.BUILD);
  }

  public Selectors selectors() {
    return ask(Selectors.OF_BACKEND);
  }

  public LlvmRelease release() {
    return ask(BackendQuestions.RELEASE);
  }

  /** What GlobalISel does with some entries of a def that SelectionDAG never selects. */
  public GlobalFate globalFateOf(List<DeadEntry> entries) {
    // A winner that is hidden from GlobalISel shows that the author uses it, whatever the build
    // says.
    boolean meant =
        entries.stream().flatMap(dead -> dead.winners().stream()).anyMatch(Importer::ignores);
    return meant || selectors().globalISel()
        ? GlobalFate.ofAll(
            entries.stream()
                .map(dead -> new GlobalQuestions.Loss(dead.entry(), dead.winners()))
                .map(loss -> ask(GlobalQuestions.FATE.about(loss)))
                .toList())
        : GlobalFate.NO_SELECTOR;
  }

  public TypeSystem types() {
    return ask(BackendQuestions.TYPES);
  }

  public RegisterBank registers() {
    return ask(BackendQuestions.REGISTERS);
  }

  public Processors processors() {
    return ask(PROCESSORS);
  }

  /** The defs of a class, in ID order. */
  public List<Def> defsOf(String className) {
    return ask(BackendQuestions.DEFS_OF_CLASS.about(className));
  }

  public boolean hasClass(String className) {
    return ask(HAS_CLASS.about(className));
  }

  /** The def of a name among those of a class. */
  public @Nullable Def find(String className, String name) {
    return ask(NAMED.about(new Name(className, name))).orElse(null);
  }

  /** What a def means in a pattern; null if it is malformed. */
  public Symbol.@Nullable Defined symbol(Def def) {
    return targetAsOf(BackendQuestions.TYPES).symbol(def);
  }

  /** The source text of a part of a def. A statement whose text changes gets new spans. */
  public String textOf(Span span) {
    Program program =
        span.anchor().isStartOfFile() ? program() : answers.peek(BackendQuestions.PROGRAM);
    return program.locate(span).text();
  }

  /** The entries that test their root for an opcode such as {@code ISD::ADD}, in table order. */
  public List<PatternEntry> entriesRootedAt(Opcode opcode) {
    return entriesOfRoot(Roots.of(opcode));
  }

  /** The entries of any {@linkplain Roots root}, in table order. */
  public List<PatternEntry> entriesOfRoot(String root) {
    return ask(BackendQuestions.ENTRIES_OF_ROOT.about(root));
  }

  /** The entries of one {@code Pattern} or {@code Instruction} def, as written first. */
  public List<PatternEntry> entriesOf(Def def) {
    return ask(BackendQuestions.ENTRIES_OF_DEF.about(def));
  }

  /** An instruction's flags, with those that its patterns imply. */
  public InstructionFlags flagsOf(Instruction instruction) {
    return ask(BackendQuestions.FLAGS.about(instruction));
  }

  /** When an entry's predicates and hardware mode hold. */
  public Condition conditionOf(PatternEntry entry) {
    return cpp().conditions().of(entry.availability());
  }

  /** Adds a DAG that an entry's source matches to a finding, if one can be written down. */
  public Diagnostic withEvidence(Diagnostic finding, PatternEntry entry) {
    return withEvidence(finding, entry, Map.of());
  }

  /** The same, with given values for some of the entry's named constants. */
  public Diagnostic withEvidence(
      Diagnostic finding, PatternEntry entry, Map<String, Long> constants) {
    return ask(SAMPLE.about(new SampleWanted(entry, constants)))
        .map(finding::withEvidence)
        .orElse(finding);
  }

  /** The same, for one of the subtargets where a condition holds. */
  public Diagnostic withEvidence(Diagnostic finding, PatternEntry entry, Condition where) {
    return cpp()
        .conditions()
        .sample(where)
        .flatMap(
            choice ->
                ask(SAMPLE.about(new SampleWanted(entry, Map.of())))
                    .map(sample -> Samples.in(choice, sample)))
        .map(finding::withEvidence)
        .orElse(finding);
  }

  /** The target, for work that takes no more from it than the answer to one question decides. */
  private Target targetAsOf(Question<?> decisive) {
    ask(decisive);
    return answers.peek(BackendQuestions.PATTERNS).target();
  }

  private Optional<Diagnostic.Evidence> sample(SampleWanted wanted) {
    return Samples.of(wanted.entry, wanted.constants, targetAsOf(BackendQuestions.TYPES), cpp());
  }

  /** The processors remember conditions, which hold only with the C++ that they came from. */
  private Processors readProcessors() {
    Target target = targetAsOf(BackendQuestions.DEFS_OF_CLASS.about("SubtargetFeature"));
    return new Processors(defsOf("Processor"), target.features(), cpp().conditions());
  }
}
