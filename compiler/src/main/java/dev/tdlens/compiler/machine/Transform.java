package dev.tdlens.compiler.machine;

import dev.tdlens.compiler.record.Def;

/** An {@code SDNodeXForm}: C++ that turns a matched node into an operand. */
public record Transform(Def def, String code) implements Symbol.Defined {
  @Override
  public int hashCode() {
    return def.hashCode();
  }
}
