package dev.tdlens.compiler.isel.pattern.order;

import dev.tdlens.compiler.isel.pattern.expand.Form;

/** Finds the forms that may have a source by its hash, so that none is compared with all others. */
final class FormIndex {
  private final Form[] forms;

  /** Chains of indices, newest first. An index is stored plus one, so that 0 ends a chain. */
  private final int[] heads;

  private final int[] next;
  private int size;

  FormIndex(int capacity) {
    forms = new Form[capacity];
    next = new int[capacity];
    heads = new int[Integer.highestOneBit(capacity + 1) * 2];
  }

  void add(Form form) {
    int slot = slotOf(form);
    forms[size] = form;
    next[size] = heads[slot];
    heads[slot] = ++size;
  }

  /** Whether one of the forms {@linkplain Form#makesNeedless makes a variant needless}. */
  boolean makesNeedless(Form variant) {
    for (int at = heads[slotOf(variant)] - 1; at >= 0; at = next[at] - 1) {
      if (forms[at].sourceHash == variant.sourceHash && forms[at].makesNeedless(variant)) {
        return true;
      }
    }
    return false;
  }

  private int slotOf(Form form) {
    return (form.sourceHash ^ (form.sourceHash >>> 15)) & (heads.length - 1);
  }
}
