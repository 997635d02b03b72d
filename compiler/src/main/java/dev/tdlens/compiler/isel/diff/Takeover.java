package dev.tdlens.compiler.isel.diff;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import org.jspecify.annotations.Nullable;

/**
 * A DAG that another pattern selects than before.
 *
 * @param before null if nothing selected it
 * @param after null if nothing selects it
 */
public record Takeover(
    @Nullable PatternEntry before, @Nullable PatternEntry after, Diagnostic.Evidence input) {}
