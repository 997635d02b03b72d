package dev.tdlens.compiler.pattern;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.target.Instruction;
import java.util.List;

/**
 * All that follows from one pattern or instruction def alone. It is kept for as long as the def.
 *
 * @param written a form for each alternative of the source
 * @param variants their commuted and reassociated forms
 * @param emitted the instructions of the result
 * @param effects for each written form that has entries, a mask of {@link Effects}
 */
record CompiledDef(
    Def def,
    List<Form> written,
    List<Form> variants,
    List<Instruction> emitted,
    List<Integer> effects,
    List<DroppedPattern> dropped,
    List<Scope> scopes,
    List<Diagnostic> errors) {

  static CompiledDef empty(Def def, List<Diagnostic> errors) {
    return new CompiledDef(
        def, List.of(), List.of(), List.of(), List.of(), List.of(), List.of(), errors);
  }
}
