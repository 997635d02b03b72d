package dev.tdlens.compiler.eval.expand;

import dev.tdlens.compiler.eval.memo.Journal;
import dev.tdlens.compiler.eval.memo.Ticket;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.DefList;
import dev.tdlens.compiler.record.Records;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Deals out the serials of defs, and knows which ticket names each anonymous one. */
final class Numbering {
  private static final int SPARE = 1024;

  private BitSet taken = new BitSet();
  private int next;
  private Records last = Records.NONE;
  private @Nullable Ticket[] tickets = new Ticket[SPARE];

  Numbering fork() {
    Numbering fork = new Numbering();
    fork.taken = (BitSet) taken.clone();
    fork.last = last;
    fork.tickets = Arrays.copyOf(tickets, taken.length() + SPARE);
    return fork;
  }

  /** A serial for a new def, which is anonymous if it has a ticket. */
  int take(@Nullable Ticket ticket) {
    next = taken.nextClearBit(next);
    taken.set(next);
    if (next >= tickets.length) {
      tickets = Arrays.copyOf(tickets, next * 2);
    }
    tickets[next] = ticket;
    return next;
  }

  Ticket ticketOf(Def anonymous) {
    return Objects.requireNonNull(tickets[anonymous.serial()]);
  }

  /** The records of a finished revision. The serials of all other defs are free again. */
  Records settle(Journal journal, Records.Classes classes) {
    DefList defs = journal.defs();
    int[] numbers = new int[defs.size()];
    taken.clear();
    next = 0;
    for (int id = 0; id < defs.size(); id++) {
      taken.set(defs.serialAt(id));
      Ticket ticket = tickets[defs.serialAt(id)];
      numbers[id] = ticket == null ? Records.NAMED : journal.peekNumber(ticket);
    }
    last = new Records(defs, numbers, taken.length(), classes, last);
    return last;
  }
}
