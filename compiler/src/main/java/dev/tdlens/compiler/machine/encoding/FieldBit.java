package dev.tdlens.compiler.machine.encoding;

import dev.tdlens.compiler.eval.term.BitOf;
import dev.tdlens.compiler.eval.term.Variable;
import dev.tdlens.compiler.record.Value;
import org.jspecify.annotations.Nullable;

/** A bit of a field that has no value, and so waits for an operand: {@code rd{2}}. */
public record FieldBit(String field, int index) {
  /** Null for any other bit, such as a constant or one of a template parameter. */
  public static @Nullable FieldBit of(Value bit) {
    Value whole = bit instanceof BitOf part ? part.whole() : bit;
    return whole instanceof Variable variable && variable.name().indexOf(':') < 0
        ? new FieldBit(variable.name(), bit instanceof BitOf part ? part.index() : 0)
        : null;
  }
}
