package dev.tdlens.compiler.machine.register;

import dev.tdlens.compiler.machine.type.TypeSet;
import dev.tdlens.compiler.record.Def;
import java.util.List;

/**
 * A register class that a def declares.
 *
 * @param members in allocation order
 * @param types its {@code RegTypes}, one set for each
 */
public record RegisterClass(Def def, List<Register> members, List<TypeSet> types) {
  @Override
  public int hashCode() {
    return def.hashCode();
  }
}
