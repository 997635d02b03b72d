package dev.tdlens.compiler.isel.pattern.tree;

import dev.tdlens.compiler.machine.Intrinsic;
import dev.tdlens.compiler.machine.NodeProperty;

/** What a source or an instruction does besides computing values, as the bits of a mask. */
public final class Effects {
  public static final int LOAD = 1;
  public static final int STORE = 2;
  public static final int SIDE_EFFECT = 4;
  public static final int CHAIN = 8;

  private Effects() {}

  public static int of(PatternNode node) {
    Intrinsic called = node.intrinsic();
    int effects = 0;
    if (node.has(NodeProperty.MAY_LOAD) || (called != null && called.mayLoad())) {
      effects |= LOAD;
    }
    if (node.has(NodeProperty.MAY_STORE) || (called != null && called.mayStore())) {
      effects |= STORE;
    }
    if (node.has(NodeProperty.SIDE_EFFECT) || (called != null && called.hasSideEffects())) {
      effects |= SIDE_EFFECT;
    }
    if (!node.isLeaf() && node.has(NodeProperty.HAS_CHAIN)) {
      effects |= CHAIN;
    }
    for (int i = 0; i < node.childCount(); i++) {
      effects |= of(node.child(i));
    }
    return effects;
  }

  /** The field of an instruction that declares an effect other than the chain. */
  public static String field(int effect) {
    return effect == LOAD ? "mayLoad" : effect == STORE ? "mayStore" : "hasSideEffects";
  }

  public static String verb(int effect) {
    return effect == LOAD ? "may load" : effect == STORE ? "may store" : "has side effects";
  }
}
