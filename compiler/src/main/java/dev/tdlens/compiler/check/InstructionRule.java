package dev.tdlens.compiler.check;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.target.Instruction;
import java.util.function.Consumer;

/** A rule that judges one instruction at a time, under the terms of an {@link EntryRule}. */
public interface InstructionRule extends Rule {
  void check(Instruction instruction, Backend backend, Consumer<Diagnostic> report);
}
