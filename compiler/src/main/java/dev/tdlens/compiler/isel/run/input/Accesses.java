package dev.tdlens.compiler.isel.run.input;

import dev.tdlens.compiler.dag.Detail.Memory;
import dev.tdlens.compiler.dag.Detail.Ordering;
import dev.tdlens.compiler.dag.Detail.Resize;
import dev.tdlens.compiler.dag.Node;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.isel.pattern.tree.PredicateCall;
import dev.tdlens.compiler.isel.run.select.BuiltInChecks;
import dev.tdlens.compiler.isel.run.select.CppChecks;
import dev.tdlens.compiler.machine.NodePredicate;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.machine.node.Opcode;
import dev.tdlens.compiler.machine.type.TypeSystem;
import dev.tdlens.compiler.machine.type.ValueType;
import dev.tdlens.compiler.record.Def;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Works out the memory access that a fragment such as {@code zextloadi8} describes. */
final class Accesses {
  private static final int STORE_OPERANDS = 2;
  private static final List<String> LANES = List.of("i8", "i16", "i32", "i64", "f16", "f32", "f64");

  /** A type of each size, for the nodes that access less than they yield, as a broadcast does. */
  private static final List<String> SIZES = List.of("i8", "i16", "i32", "i64", "v2i64", "v4i64");

  private final List<NodePredicate> predicates;
  private final CppChecks backend;
  private final TypeSystem types;
  private final ValueType value;
  private final boolean stores;
  private final String indexing;
  private final Set<Ordering> orderings;
  private final List<NodePredicate.Check> checks;
  private final long leastAlignment;
  private final int addressSpace;

  /** The value is what is loaded or stored, in the type that it has in a register. */
  Accesses(PatternNode node, Opcode opcode, ValueType value, CppChecks backend) {
    this.backend = backend;
    this.value = value;
    types = backend.target().types();
    predicates = node.predicates().stream().map(PredicateCall::predicate).toList();
    checks = predicates.stream().flatMap(predicate -> predicate.checks().stream()).toList();
    leastAlignment =
        predicates.stream().mapToLong(NodePredicate::minAlignment).reduce(1, Math::max);
    addressSpace = addressSpaceOf(predicates);
    stores = node.typeCount() == 0 || opcode == Isd.STORE;
    indexing = opcode == Isd.STORE && node.childCount() > STORE_OPERANDS ? "post-inc" : "";
    orderings =
        opcode.isAtomicAccess()
            ? EnumSet.range(Ordering.MONOTONIC, Ordering.SEQ_CST)
            : EnumSet.of(Ordering.NOT_ATOMIC);
  }

  /** The plainest access that passes the built-in checks. */
  Memory plainest() {
    return options().findFirst().orElseGet(() -> Memory.plain(value, Resize.NONE));
  }

  /** Gives a node the plainest access that its predicates' C++ is not known to refuse. */
  void refine(Node node) {
    Memory chosen =
        options().filter(option -> passes(node, option)).findFirst().orElseGet(this::plainest);
    node.dag().morph(node, node.opcode(), node.types(), node.operands(), chosen);
  }

  private boolean passes(Node node, Memory access) {
    node.dag().morph(node, node.opcode(), node.types(), node.operands(), access);
    return predicates.stream()
        .filter(predicate -> !predicate.code().isEmpty())
        .map(predicate -> backend.subtarget().test(predicate.def(), node.result(0)))
        .noneMatch(Optional.of(false)::equals);
  }

  private Stream<Memory> options() {
    Set<Resize> resizes =
        stores
            ? EnumSet.of(Resize.NONE, Resize.TRUNCATE)
            : EnumSet.range(Resize.NONE, Resize.ZERO_EXTEND);
    return resizes.stream()
        .flatMap(resize -> memoryTypes(resize).flatMap(type -> variants(type, resize).stream()))
        .filter(this::isAllowed);
  }

  private boolean isAllowed(Memory option) {
    for (NodePredicate.Check check : checks) {
      if (!BuiltInChecks.allows(check, option)) {
        return false;
      }
    }
    return true;
  }

  private List<Memory> variants(ValueType type, Resize resize) {
    long natural = Math.max(leastAlignment, type.bits() / Byte.SIZE);
    List<Memory> variants = new ArrayList<>();
    for (String qualifier : List.of("", Memory.NON_TEMPORAL, Memory.VOLATILE)) {
      Set<String> qualifiers = qualifier.isEmpty() ? Set.of() : Set.of(qualifier);
      for (long alignment : List.of(natural, leastAlignment)) {
        for (Ordering ordering : orderings) {
          variants.add(
              new Memory(type, resize, indexing, ordering, addressSpace, alignment, qualifiers));
        }
      }
    }
    return variants;
  }

  private Stream<ValueType> memoryTypes(Resize resize) {
    for (NodePredicate predicate : predicates) {
      Def whole = predicate.memoryType();
      Def lane = predicate.scalarMemoryType();
      if (whole != null || lane != null) {
        return whole != null
            ? Stream.of(types.typeOf(whole))
            : withLanes(types.typeOf(Objects.requireNonNull(lane)).name());
      }
    }
    Stream<ValueType> narrower =
        LANES.stream()
            .flatMap(this::withLanes)
            .filter(type -> type.bits() < value.bits() && type.isInteger() == value.isInteger());
    Stream<ValueType> alike =
        resize == Resize.NONE
            ? Stream.concat(Stream.of(value), narrower)
            : Stream.concat(narrower, Stream.of(value));
    return Stream.concat(
        alike, SIZES.stream().flatMap(name -> Stream.ofNullable(types.named(name))));
  }

  /** The type that is shaped like the value and has other lanes, if there is one. */
  private Stream<ValueType> withLanes(String lane) {
    String shape = value.isVector() ? (value.isScalableVector() ? "nxv" : "v") + value.lanes() : "";
    return Stream.ofNullable(types.named(shape + lane));
  }

  private static int addressSpaceOf(List<NodePredicate> predicates) {
    List<List<Long>> allowed =
        predicates.stream().flatMap(each -> Stream.ofNullable(each.addressSpaces())).toList();
    return allowed.stream()
        .flatMap(List::stream)
        .filter(space -> allowed.stream().allMatch(spaces -> spaces.contains(space)))
        .findFirst()
        .orElse(0L)
        .intValue();
  }
}
