package dev.tdlens.compiler.isel.pattern.infer;

import dev.tdlens.compiler.machine.Fragment;
import dev.tdlens.compiler.machine.Symbol;
import dev.tdlens.compiler.machine.Target;
import dev.tdlens.compiler.record.Def;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The trees that a pattern takes from other defs: fragments, and the defaults of operands. */
public interface SharedTrees {
  /** A fragment's trees, inlined and typed. A broken fragment rejects its user. */
  List<DraftNode> finished(Fragment fragment, Target target);

  /** The fragment whose use of itself leaves this finished one with no tree; else null. */
  @Nullable Def loopIn(Fragment fragment);

  /** How many values a node with this operator yields. */
  int valueCount(Symbol.Defined operator, Compilation work);

  /** Rejects an operand whose default the matcher cannot emit. */
  void requireEmittableDefault(Def operand, Target target);
}
