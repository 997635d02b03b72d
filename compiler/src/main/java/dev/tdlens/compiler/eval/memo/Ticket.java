package dev.tdlens.compiler.eval.memo;

import dev.tdlens.compiler.record.Def;

/**
 * A claim to the next {@code anonymous_N}. The ticket is the identity; its number is dealt anew in
 * each revision. As a cell it holds the def that bears the name.
 */
public final class Ticket extends Cell<Def> {
  Ticket(int slot) {
    super(slot);
  }
}
