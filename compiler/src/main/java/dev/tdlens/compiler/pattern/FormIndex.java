package dev.tdlens.compiler.pattern;

import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Finds an earlier form by a hash, so that no form is compared with all the others. */
final class FormIndex {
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
    heads = new int[Integer.highestOneBit(capacity + 1) * 2];
  }

  void add(Form form, int hash) {
    int slot = slotOf(hash);
    forms[size] = form;
    hashes[size] = hash;
    next[size] = heads[slot];
    heads[slot] = ++size;
  }

  /** An earlier form that passes a test with this one. If there is none, this one is added. */
  @Nullable Form findOrAdd(Form form, int hash, BiPredicate<Form, Form> earlierAndNew) {
    for (int at = heads[slotOf(hash)] - 1; at >= 0; at = next[at] - 1) {
      if (hashes[at] == hash && earlierAndNew.test(forms[at], form)) {
        return forms[at];
      }
    }
    add(form, hash);
    return null;
  }

  private int slotOf(int hash) {
    return (hash ^ (hash >>> 15)) & (heads.length - 1);
  }
}
