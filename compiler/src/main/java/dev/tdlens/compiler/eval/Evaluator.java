package dev.tdlens.compiler.eval;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.eval.Evaluation.DeclaredClass;
import dev.tdlens.compiler.eval.bind.Surroundings;
import dev.tdlens.compiler.eval.expand.Environment;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.release.LlvmRelease;
import dev.tdlens.compiler.source.Program;
import dev.tdlens.grammar.text.Span;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Evaluates one root again and again, reusing what earlier versions of it did. It serves one thread
 * at a time, and a cancelled run keeps the statements that it finished.
 */
public final class Evaluator {
  private final Environment environment;
  private final MemoTable memos;
  private final Surroundings topLevel;

  public Evaluator(LlvmRelease release) {
    environment = new Environment(release);
    memos = new MemoTable(environment);
    topLevel = Surroundings.topLevel();
  }

  private Evaluator(Evaluator original) {
    environment = new Environment(original.environment);
    memos = original.memos.fork(environment);
    topLevel = original.topLevel;
  }

  /** An evaluator that reuses the statements of the last evaluation, and leaves this one alone. */
  public Evaluator fork() {
    return new Evaluator(this);
  }

  /**
   * Evaluates a program.
   *
   * @param onNewName hears of each global name when it is first looked up or declared, and of the
   *     {@link Records#membersKey} of each class whose defs are listed
   * @param afterEditedFile hears of the errors so far, at the end of the first included file in
   *     which a statement had to run
   */
  public Evaluation evaluate(
      Program program,
      Monitor monitor,
      Consumer<String> onNewName,
      Consumer<List<Diagnostic>> afterEditedFile) {
    ProblemReport report;
    boolean strictly = false;
    do {
      environment.startRevision(monitor, onNewName, strictly);
      memos.startRevision();
      report = new ProblemReport(program);
      new Replay(environment, memos, report, monitor, afterEditedFile)
          .run(program.root(), topLevel);
      strictly = true;
    } while (!environment.journal().isFaithful());
    memos.dropUnused();
    environment.globals().sweep(memos.finishedRuns().stream().map(MemoTable.Run::memo));
    Map<String, DeclaredClass> llvmClasses = llvmClasses(program);
    return report.conclude(
        environment.finishRevision(), environment.globals(), llvmClasses, memos.runs());
  }

  /** How many defs the {@code def} statements of some files have made. */
  public int countDefs(Predicate<Path> files) {
    return memos.finishedRuns().stream()
        .filter(run -> files.test(run.file()))
        .mapToInt(run -> run.memo().outcome().members().size())
        .sum();
  }

  /** Visits each global name and each def, with the file whose statement has made it. */
  public void declarations(BiConsumer<String, Path> names, BiConsumer<Def, Path> defs) {
    Map<Integer, String> bySlot = environment.globals().namesBySlot();
    for (MemoTable.Run run : memos.finishedRuns()) {
      run.memo()
          .writtenSlots()
          .mapToObj(bySlot::get)
          .filter(Objects::nonNull)
          .forEach(name -> names.accept(name, run.file()));
      run.memo().defs().forEach(def -> defs.accept(def, run.file()));
    }
  }

  private Map<String, DeclaredClass> llvmClasses(Program program) {
    Map<String, DeclaredClass> found = new HashMap<>();
    Map<Path, Boolean> ofLlvm = new HashMap<>();
    environment
        .globals()
        .classes
        .forEachPresent(
            (name, declared) -> {
              Span span = declared.signature().span();
              if (!declared.isBroken()
                  && ofLlvm.computeIfAbsent(span.anchor().path(), program::belongsToLlvm)) {
                found.put(name, new DeclaredClass(declared.body().layout(environment), span));
              }
            });
    return Collections.unmodifiableMap(found);
  }
}
