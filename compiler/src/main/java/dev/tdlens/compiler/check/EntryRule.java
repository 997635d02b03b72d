package dev.tdlens.compiler.check;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.pattern.PatternEntry;
import java.util.function.Consumer;

/**
 * A rule that judges one entry at a time. Its findings are kept for as long as the entry is, so it
 * may read only the entry's own def, the registers, the processors, the C++ and {@link
 * Backend#flagsOf}.
 */
public interface EntryRule extends Rule {
  void check(PatternEntry entry, Backend backend, Consumer<Diagnostic> report);
}
