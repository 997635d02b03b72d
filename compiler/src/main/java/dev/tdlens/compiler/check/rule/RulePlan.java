package dev.tdlens.compiler.check.rule;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.query.Question;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * Where a rule hands in its checks. After an edit, a check runs again only on the subjects that are
 * new, and on those for which it got an answer from the {@link RuleContext} that has changed.
 *
 * <p>A check that meets a malformed field just ends, since {@code llvm-tblgen} may never read it.
 */
public interface RulePlan {
  /** Looks at one subject, and reports to {@code report}. */
  interface Inspection<S, R> {
    void check(S subject, RuleContext backend, R report);
  }

  /** Checks each entry of the matcher table. A finding belongs to the entry's def. */
  void eachEntry(Inspection<PatternEntry, Consumer<Diagnostic>> check);

  /** Checks each well-formed instruction. A finding belongs to the instruction's def. */
  void eachInstruction(Inspection<Instruction, Consumer<Diagnostic>> check);

  /**
   * Checks each of the things that a question lists: roots, nodes, defs of a class or any other.
   */
  <S> void each(Question<List<S>> subjects, Inspection<S, FindingLog> check);

  /** Checks the backend as a whole. */
  void once(BiConsumer<RuleContext, FindingLog> check);
}
