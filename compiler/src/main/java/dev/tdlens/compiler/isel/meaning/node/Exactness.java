package dev.tdlens.compiler.isel.meaning.node;

import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.machine.ComplexPattern;
import dev.tdlens.compiler.machine.Intrinsic;
import dev.tdlens.compiler.machine.NodePredicate;
import dev.tdlens.compiler.machine.SdNode;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.machine.node.Opcode;
import dev.tdlens.compiler.record.Def;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds, without building anything, what keeps a source from having an exact meaning. A pattern
 * with such an obstacle can be confirmed, but never refuted.
 */
public final class Exactness {
  /** The nodes that {@link SourceReader} knows and that are no {@link LaneOperation}. */
  private static final Set<Opcode> STRUCTURAL =
      Set.copyOf(
          Opcode.generics(
              """
              Constant TargetConstant BasicBlock UNDEF FREEZE SETCC FSETCC FSETCCS SELECT VSELECT SELECT_CC
              BR BRCOND BR_CC SIGN_EXTEND_INREG BITCAST SPLAT_VECTOR LOAD STORE ATOMIC_LOAD ATOMIC_STORE
              """));

  private static final Map<Opcode, Opcode> PLAIN = new ConcurrentHashMap<>();

  private Exactness() {}

  /** The operation of a node. A strict one computes the same value as its plain twin. */
  static Opcode opcodeOf(SdNode node) {
    return PLAIN.computeIfAbsent(node.opcode(), Opcode::withoutStrict);
  }

  /** Whether an operator has a meaning. */
  public static boolean isKnown(SdNode node, Map<Opcode, MeansComments.Means> declared) {
    Opcode opcode = opcodeOf(node);
    return IntegerNodes.ALL.containsKey(opcode)
        || STRUCTURAL.contains(opcode)
        || FloatNodes.ALL.containsKey(opcode)
        || declared.containsKey(node.opcode());
  }

  /** The first obstacle in a tree, if there is one. */
  public static @Nullable NoMeaning in(
      PatternNode node, Map<Opcode, MeansComments.Means> declared) {
    if (node.symbol() instanceof ComplexPattern complex) {
      return new NoMeaning("the C++ of " + complex.name() + " decides an operand");
    }
    int address = -1;
    if (node.symbol() instanceof SdNode operator) {
      Opcode opcode = opcodeOf(operator);
      if (!isKnown(operator, declared)) {
        Intrinsic called = node.intrinsic();
        String name = called == null ? operator.name() : called.name();
        return opcode.isGeneric() ? NoMeaning.ofLlvms(name) : NoMeaning.of(name);
      } else if (PlainAccess.of(node, opcode) != null) {
        address = PlainAccess.addressOf(node);
      } else if (opcode == Isd.LOAD || opcode == Isd.STORE || opcode.isAtomicAccess()) {
        return new NoMeaning("C++ decides the width of an access to memory");
      }
    }
    // No guard on an access can know what the memory holds.
    NodePredicate guard = address < 0 && !isImmediate(node) ? Guards.unread(node) : null;
    if (guard != null) {
      Def def = guard.def();
      return new NoMeaning(
          "it may rest on the C++ of " + (def.hasOwnName() ? def.name() : "a fragment"));
    }
    for (int i = 0; i < node.childCount(); i++) {
      boolean matchedAddress = i == address && node.child(i).symbol() instanceof ComplexPattern;
      NoMeaning found = matchedAddress ? null : in(node.child(i), declared);
      if (found != null) {
        return found;
      }
    }
    return null;
  }

  public static boolean isImmediate(PatternNode node) {
    return node.symbol() instanceof SdNode operator
        && (operator.opcode() == Isd.CONSTANT || operator.opcode() == Isd.TARGET_CONSTANT);
  }
}
