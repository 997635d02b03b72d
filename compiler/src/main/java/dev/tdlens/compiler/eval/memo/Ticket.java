package dev.tdlens.compiler.eval.memo;

import dev.tdlens.compiler.record.Def;

/**
 * Stands for the name of one anonymous def. The N of {@code anonymous_N} changes whenever an
 * earlier anonymous def comes or goes, so a def holds a ticket, and the tickets are numbered afresh
 * in each revision. As a cell, it holds the def that has the name.
 */
public final class Ticket extends Cell<Def> {
  Ticket(int slot) {
    super(slot);
  }
}
