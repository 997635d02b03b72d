package dev.tdlens.compiler.isel.pattern.order;

import dev.tdlens.compiler.isel.pattern.expand.CompiledDef;
import java.util.List;

/** The compiled defs that an edit has taken away and brought. All others keep their order. */
record Turnover(List<CompiledDef> removed, List<CompiledDef> added) {}
