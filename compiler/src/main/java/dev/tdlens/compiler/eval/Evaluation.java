package dev.tdlens.compiler.eval;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.record.Records;
import java.util.List;
import java.util.Set;

/**
 * The outcome of evaluating a program.
 *
 * @param whole whether every statement declared all that it should have
 * @param lostClasses the classes of which a failed statement may have been about to make defs
 * @param statementsRun how many statements had no memo that still held
 */
public record Evaluation(
    Records records,
    List<Diagnostic> diagnostics,
    boolean whole,
    Set<String> lostClasses,
    int statementsRun) {}
