package dev.tdlens.compiler.eval;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.record.Layout;
import dev.tdlens.compiler.record.Records;
import dev.tdlens.grammar.text.Span;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The outcome of evaluating a program.
 *
 * @param whole whether every statement declared all that it should have
 * @param lostClasses the classes of which a failed statement may have been about to make defs
 * @param llvmClasses the classes that LLVM's own includes declare, by name
 * @param statementsRun how many statements had no memo that still held
 */
public record Evaluation(
    Records records,
    List<Diagnostic> diagnostics,
    boolean whole,
    Set<String> lostClasses,
    Map<String, DeclaredClass> llvmClasses,
    int statementsRun) {
  /** A class's fields and ancestors, and where its name is written. */
  public record DeclaredClass(Layout layout, Span span) {}

  public Optional<DeclaredClass> llvmClass(String name) {
    return Optional.ofNullable(llvmClasses.get(name));
  }
}
