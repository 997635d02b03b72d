package dev.tdlens.compiler.eval.term;

import dev.tdlens.compiler.eval.memo.Ticket;
import dev.tdlens.compiler.record.Layout;
import dev.tdlens.compiler.record.UnsetValue;
import dev.tdlens.compiler.record.Value;
import org.jspecify.annotations.Nullable;

/** A record's last resolution: each mention of a field becomes that field's value. */
public final class FieldSubstitution extends RecursiveSubstitution {
  /** An anonymous record whose first name was taken, and the name that it gets instead. */
  public record Renaming(Ticket from, Ticket to) {}

  private final Layout layout;
  private final Value[] values;
  private final @Nullable Renaming renaming;

  /** The values are the record's own array, which its owner updates as fields are resolved. */
  public FieldSubstitution(
      World world, Subject subject, Layout layout, Value[] values, @Nullable Renaming renaming) {
    super(world, subject, true, Pending.PLAIN_NAMES, values.length);
    this.layout = layout;
    this.values = values;
    this.renaming = renaming;
  }

  @Override
  @Nullable Value valueOf(Variable variable) {
    int slot = layout.slotOf(variable.name());
    if (slot < 0 || values[slot] == UnsetValue.UNSET) {
      return null;
    }
    return resolve(slot, values[slot]);
  }

  @Override
  Ticket successorOf(Ticket ticket) {
    return renaming != null && renaming.from() == ticket ? renaming.to() : ticket;
  }

  @Override
  boolean keepsUnsetBits() {
    return true;
  }
}
