package dev.tdlens.compiler.isel.reach;

import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.isel.pattern.tree.Roots;
import dev.tdlens.compiler.machine.ComplexPattern;
import dev.tdlens.compiler.machine.Intrinsic;
import dev.tdlens.compiler.machine.SdNode;
import dev.tdlens.compiler.machine.Symbol;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.machine.node.Opcode;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the matcher tests of a source node's form, apart from its type and predicates. */
public final class Shapes {
  /** The form of a leaf that takes any node. */
  static final String OPEN = Roots.OPEN;

  /** Generic nodes that have a {@code TargetConstant} among their operands. */
  private static final Set<Opcode> WITH_TARGET_CONSTANTS =
      Set.of(
          Isd.PREFETCH,
          Isd.ATOMIC_FENCE,
          Isd.FP_ROUND,
          Isd.FPTRUNC_ROUND,
          Isd.IS_FPCLASS,
          Isd.STEP_VECTOR,
          Isd.CALLSEQ_START,
          Isd.CALLSEQ_END,
          Isd.UBSANTRAP);

  private Shapes() {}

  /** Equal for two nodes just when the matcher makes the same test of their form. */
  static Object formOf(PatternNode node) {
    Symbol symbol = node.symbol();
    if (symbol instanceof SdNode operator) {
      return operator.opcode();
    } else if (symbol instanceof Symbol.Literal literal) {
      return literal.value();
    } else if (symbol instanceof ComplexPattern complex) {
      return complex.function();
    }
    return Roots.isOpen(node) ? OPEN : ((Symbol.Defined) symbol).def();
  }

  /** How many children the matcher visits. Those of a complex pattern only name its results. */
  static int arityOf(PatternNode node) {
    return node.symbol() instanceof SdNode ? node.childCount() : 0;
  }

  public static boolean hasOpcode(PatternNode node, Opcode opcode) {
    return node.symbol() instanceof SdNode operator && operator.opcode() == opcode;
  }

  /** Whether a node is {@code imm} or {@code timm}, with or without predicates. */
  public static boolean isImmediate(PatternNode node) {
    return hasOpcode(node, Isd.CONSTANT) || hasOpcode(node, Isd.TARGET_CONSTANT);
  }

  /**
   * The opcode of a constant that is an operand of a node; null where only C++ knows. A literal in
   * a pattern matches either kind.
   */
  static @Nullable Opcode constantUnder(PatternNode parent, int index) {
    Intrinsic called = parent.intrinsic();
    if (called != null) {
      return called.immediates().contains(index - 1) ? Isd.TARGET_CONSTANT : Isd.CONSTANT;
    }
    return parent.symbol() instanceof SdNode operator
            && operator.opcode().isGeneric()
            && !WITH_TARGET_CONSTANTS.contains(operator.opcode())
        ? Isd.CONSTANT
        : null;
  }

  /**
   * Whether a node is an {@code and} or {@code or} whose literal mask also matches a constant with
   * fewer bits, where the rest are known. As in {@code MatcherGen::EmitOperatorMatchCode}, a mask
   * whose low word is a single bit is compared exactly.
   */
  public static boolean hasLooseMask(PatternNode node) {
    return node.childCount() == 2
        && node.child(1).symbol() instanceof Symbol.Literal mask
        && (node.is("and") || node.is("or"))
        && node.predicates().isEmpty()
        && node.child(1).predicates().isEmpty()
        && Integer.bitCount((int) mask.value()) != 1;
  }
}
