package dev.tdlens.compiler.isel.meaning.node;

import dev.tdlens.compiler.isel.pattern.BackendQuestions;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.isel.pattern.tree.PredicateCall;
import dev.tdlens.compiler.logic.circuit.Gate;
import dev.tdlens.compiler.logic.circuit.PartialBits;
import dev.tdlens.compiler.logic.circuit.Wire;
import dev.tdlens.compiler.machine.NodePredicate;
import dev.tdlens.compiler.machine.NodeProperty;
import dev.tdlens.compiler.machine.SdNode;
import dev.tdlens.compiler.machine.TypeConstraint;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.machine.node.Opcode;
import dev.tdlens.compiler.machine.type.ValueType;
import dev.tdlens.compiler.record.Def;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A load or store, as its fragments' built-in checks describe it.
 *
 * @param memory the type in memory; null if it is that of the value
 * @param byLane whether that is the type of each lane
 */
record PlainAccess(
    boolean stores, Set<NodePredicate.Check> checks, @Nullable Def memory, boolean byLane) {
  private static final Opcode ATOMIC_LOAD = Opcode.generic("ATOMIC_LOAD");

  private static final Opcode ATOMIC_STORE = Opcode.generic("ATOMIC_STORE");

  /** Null unless the node is an access whose width and extension are known. */
  static @Nullable PlainAccess of(PatternNode node, Opcode opcode) {
    boolean stores = opcode == Isd.STORE || opcode == ATOMIC_STORE;
    if (!isAccess(node, opcode)) {
      return null;
    }
    Set<NodePredicate.Check> checks = new HashSet<>();
    Def type = null;
    boolean byLane = false;
    for (PredicateCall call : node.predicates()) {
      NodePredicate asked = call.predicate();
      checks.addAll(asked.checks());
      type = asked.memoryType() != null ? asked.memoryType() : type;
      byLane |= asked.scalarMemoryType() != null;
      type = asked.scalarMemoryType() != null ? asked.scalarMemoryType() : type;
    }
    boolean whole =
        checks.contains(
            stores ? NodePredicate.Check.NON_TRUNCATING : NodePredicate.Check.NON_EXTENDING);
    boolean plain = opcode.isAtomicAccess() || checks.contains(NodePredicate.Check.UNINDEXED);
    return plain && (whole || type != null)
        ? new PlainAccess(stores, checks, whole ? null : type, byLane)
        : null;
  }

  /** The address of a tree that is an access, unless it also accesses another. */
  static @Nullable PatternNode soleAddress(PatternNode root) {
    int at = addressOf(root);
    return at >= 0 && accessesOnly(root, root.child(at)) ? root.child(at) : null;
  }

  private static boolean accessesOnly(PatternNode node, PatternNode address) {
    int at = addressOf(node);
    for (int i = 0; i < node.childCount(); i++) {
      PatternNode child = node.child(i);
      boolean same =
          child == address || (child.name() != null && child.name().equals(address.name()));
      if (i == at ? !same || child.treeHas(NodeProperty.MAY_LOAD) : !accessesOnly(child, address)) {
        return false;
      }
    }
    return true;
  }

  /**
   * Which operand is the address; -1 if the node is no plain access. That of an atomic store came
   * first in older releases.
   */
  static int addressOf(PatternNode node) {
    if (!(node.symbol() instanceof SdNode access) || !isAccess(node, access.opcode())) {
      return -1;
    }
    return access.opcode() != ATOMIC_STORE
        ? node.childCount() - 1
        : access.constraints().stream()
            .filter(constraint -> constraint.kind() == TypeConstraint.Kind.POINTER)
            .map(constraint -> constraint.value() - access.resultCount())
            .filter(operand -> operand >= 0 && operand < node.childCount())
            .findFirst()
            .orElse(node.childCount() - 1);
  }

  private static boolean isAccess(PatternNode node, Opcode opcode) {
    return (opcode == Isd.STORE || opcode == ATOMIC_STORE)
        ? node.childCount() == 2
        : (opcode == Isd.LOAD || opcode == ATOMIC_LOAD) && node.childCount() == 1;
  }

  private ValueType inMemory(ValueType value, Scene scene) {
    ValueType type =
        memory == null ? value : scene.answers.ask(BackendQuestions.TYPES).typeOf(memory);
    boolean converts = type.scalar() != value.scalar() && !(type.isInteger() && value.isInteger());
    if (converts
        || (!byLane && type.lanes() != value.lanes())
        || type.isPointer()
        || !(Datum.isPlain(type) || (type.is("i1") && !value.isVector()))) {
      throw new NoMeaning("how " + value + " lies in memory as " + type + " is not known");
    }
    return type.scalar();
  }

  Datum load(ValueType type, Datum address, Scene scene) {
    int bits = Datum.laneWidth(inMemory(type, scene));
    int bytes = (bits + 7) / 8;
    int width = Datum.laneWidth(type);
    return Datum.build(
        type,
        index -> {
          PartialBits read = scene.load(address.first(), index * bytes, bytes);
          // The byte of an i1 holds 0 or 1.
          Wire valid = read.bits().with(Gate.LSHR, bits).equalTo(0);
          PartialBits value = extended(read.resize(bits), width);
          return bits > 1 ? value : value.onlyIf(valid);
        });
  }

  private PartialBits extended(PartialBits read, int width) {
    if (checks.contains(NodePredicate.Check.SIGN_EXTENDING)) {
      return read.resizeSigned(width);
    }
    return checks.contains(NodePredicate.Check.ZERO_EXTENDING)
        ? read.resizeUnsigned(width)
        : read.resize(width);
  }

  Datum store(Datum value, Datum address, Scene scene) {
    int bits = Datum.laneWidth(inMemory(value.type(), scene));
    PartialBits written = PartialBits.unknown(scene.circuit, Long.SIZE);
    for (int i = 0; i < value.lanes().size() && i * bits < Long.SIZE; i++) {
      written = written.withField(i * bits, scene.inMemoryOrder(value.lane(i).resize(bits)));
    }
    int total = bits * Math.max(1, value.type().lanes());
    if (total < Long.SIZE) {
      written = written.resize((total + 7) / 8 * 8).resizeUnsigned(Long.SIZE);
    }
    PartialBits bytes = PartialBits.of(scene.circuit.constant(Integer.SIZE, (total + 7) / 8));
    return new Datum(
        Datum.Kind.STORE, value.type(), List.of(bytes, address.first().resize(Long.SIZE), written));
  }
}
