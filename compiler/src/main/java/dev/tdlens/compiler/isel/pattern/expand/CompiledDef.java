package dev.tdlens.compiler.isel.pattern.expand;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.isel.pattern.tree.DroppedPattern;
import dev.tdlens.compiler.isel.pattern.tree.FragmentUse;
import dev.tdlens.compiler.machine.DefGroup;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.record.Def;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that follows from one pattern or instruction def alone. It is kept for as long as the def.
 *
 * @param group whether it was read as an instruction or as a pattern
 * @param written a form for each alternative of the source
 * @param variants their commuted and reassociated forms
 * @param emitted the instructions of the result
 * @param effects for each written form that has entries, a mask of {@link Effects}
 */
public record CompiledDef(
    Def def,
    DefGroup group,
    List<Form> written,
    List<Form> variants,
    List<Instruction> emitted,
    List<Integer> effects,
    List<DroppedPattern> dropped,
    List<FragmentUse> scopes,
    List<Diagnostic> errors) {

  static CompiledDef empty(Def def, DefGroup group, List<Diagnostic> errors) {
    return new CompiledDef(
        def, group, List.of(), List.of(), List.of(), List.of(), List.of(), List.of(), errors);
  }

  /** A def is compiled once, so there is no need to look inside. */
  @Override
  public boolean equals(@Nullable Object other) {
    return this == other;
  }

  @Override
  public int hashCode() {
    return def.hashCode();
  }

  /** Whether LLVM copies any of its forms, by commuting or for hardware modes. */
  public boolean hasCopies() {
    boolean found = !variants.isEmpty();
    for (int i = 0; !found && i < written.size(); i++) {
      found = written.get(i).byMode;
    }
    return found;
  }
}
