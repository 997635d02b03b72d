package dev.tdlens.compiler.pattern;

import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds earlier forms with the same source, without comparing each with all the others. */
final class FormIndex {
  /** How many patterns of one source and different results are searched for a duplicate. */
  private static final int MAX_RIVALS = 32;

  private final Form[] forms;
  private final int[] hashes;

  /** Chains of indices, newest first. An index is stored plus one, so that 0 ends a chain. */
  private final int[] heads;

  private final int[] next;
  private int size;

  FormIndex(int capacity) {
    forms = new Form[capacity];
    hashes = new int[capacity];
    next = new int[capacity];
    heads = new int[Integer.highestOneBit(capacity + 1) * 4];
  }

  void add(Form form) {
    int slot = slotOf(form);
    forms[size] = form;
    hashes[size] = form.hash;
    next[size] = heads[slot];
    heads[slot] = ++size;
  }

  private int slotOf(Form form) {
    return (form.hash ^ (form.hash >>> 15)) & (heads.length - 1);
  }

  /** A form because of which LLVM would not add a variant. */
  @Nullable Form sameSource(Form variant) {
    for (int at = heads[slotOf(variant)] - 1; at >= 0; at = next[at] - 1) {
      if (hashes[at] == variant.hash
          && forms[at].predicates.equals(variant.predicates)
          && Shapes.sameSource(variant.source, forms[at].source, variant.repeatedNames)) {
        return forms[at];
      }
    }
    return null;
  }

  /** The earliest form of another def that selects the same in the same cases. */
  @Nullable Form duplicateOf(Form form) {
    Form earliest = null;
    int rivals = 0;
    for (int at = heads[slotOf(form)] - 1; at >= 0 && rivals < MAX_RIVALS; at = next[at] - 1) {
      if (hashes[at] == form.hash) {
        rivals++;
        earliest = isDuplicate(form, forms[at]) ? forms[at] : earliest;
      }
    }
    return earliest;
  }

  private static boolean isDuplicate(Form a, Form b) {
    boolean same =
        !a.origin.def().equals(b.origin.def())
            && a.origin.addedComplexity() == b.origin.addedComplexity()
            && !a.entries.isEmpty()
            && a.entries.size() == b.entries.size();
    for (int i = 0; same && i < a.entries.size(); i++) {
      PatternEntry own = a.entries.get(i);
      PatternEntry other = b.entries.get(i);
      same =
          own.result().symbol().equals(other.result().symbol())
              && Objects.equals(own.mode(), other.mode())
              && Shapes.sameRewrite(own, other);
    }
    return same && Set.copyOf(a.origin.predicates()).equals(Set.copyOf(b.origin.predicates()));
  }
}
