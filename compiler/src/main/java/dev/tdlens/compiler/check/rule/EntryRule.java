package dev.tdlens.compiler.check.rule;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import java.util.function.Consumer;

/**
 * A rule that judges one entry at a time. Its findings are kept for as long as the entry is, so it
 * may read only the entry's own def, the registers, the processors, the C++ and {@link
 * RuleContext#flagsOf}.
 */
public interface EntryRule extends Rule {
  void check(PatternEntry entry, RuleContext backend, Consumer<Diagnostic> report);
}
