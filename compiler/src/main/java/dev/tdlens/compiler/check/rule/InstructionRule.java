package dev.tdlens.compiler.check.rule;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.machine.Instruction;
import java.util.function.Consumer;

/** A rule that judges one instruction at a time, under the terms of an {@link EntryRule}. */
public interface InstructionRule extends Rule {
  void check(Instruction instruction, RuleContext backend, Consumer<Diagnostic> report);
}
