package dev.tdlens.compiler.run.input;

import dev.tdlens.compiler.dag.Detail;
import dev.tdlens.compiler.dag.Detail.Ordering;
import dev.tdlens.compiler.dag.Detail.Resize;
import dev.tdlens.compiler.pattern.PatternNode;
import dev.tdlens.compiler.pattern.PredicateCall;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.run.select.BuiltInChecks;
import dev.tdlens.compiler.target.NodePredicate;
import dev.tdlens.compiler.target.NodePredicate.Check;
import dev.tdlens.compiler.target.SdNode;
import dev.tdlens.compiler.target.type.TypeSystem;
import dev.tdlens.compiler.target.type.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Works out the memory access that a fragment such as {@code zextloadi8} describes. */
final class Accesses {
  private static final int STORE_OPERANDS = 2;

  private Accesses() {}

  /** The plainest access to a value of a type that passes the node's built-in checks. */
  static Detail.Memory of(PatternNode node, SdNode operator, ValueType value, TypeSystem types) {
    List<NodePredicate> predicates =
        node.predicates().stream().map(PredicateCall::predicate).toList();
    List<Check> checks = predicates.stream().flatMap(p -> p.checks().stream()).toList();
    boolean atomic = operator.opcode().startsWith("ISD::ATOMIC");
    Ordering[] orderings = Ordering.values();
    List<Ordering> possible =
        atomic ? List.of(orderings).subList(2, orderings.length) : List.of(Ordering.NOT_ATOMIC);
    boolean indexed = operator.opcode().equals("ISD::STORE") && node.childCount() > STORE_OPERANDS;
    List<Detail.Memory> options = new ArrayList<>();
    for (Resize resize : Resize.values()) {
      ValueType type = memoryType(predicates, value, resize, types);
      for (Ordering ordering : possible) {
        options.add(
            new Detail.Memory(
                type,
                resize,
                indexed ? "post-inc" : "",
                ordering,
                addressSpace(predicates),
                alignment(predicates, type)));
      }
    }
    return options.stream()
        .filter(option -> checks.stream().allMatch(check -> BuiltInChecks.allows(check, option)))
        .findFirst()
        .orElse(options.get(0));
  }

  private static ValueType memoryType(
      List<NodePredicate> predicates, ValueType value, Resize resize, TypeSystem types) {
    String lane =
        resize == Resize.NONE ? value.scalar().name() : value.isFloatingPoint() ? "f16" : "i8";
    for (NodePredicate predicate : predicates) {
      Def whole = predicate.memoryType();
      Def scalar = predicate.scalarMemoryType();
      if (whole != null) {
        return types.typeOf(whole);
      }
      lane = scalar == null ? lane : types.typeOf(scalar).name();
    }
    String vector =
        value.isVector() ? (value.isScalableVector() ? "nxv" : "v") + value.lanes() : "";
    return Objects.requireNonNullElse(types.named(vector + lane), value);
  }

  private static int addressSpace(List<NodePredicate> predicates) {
    List<List<Long>> allowed = new ArrayList<>();
    for (NodePredicate predicate : predicates) {
      if (predicate.addressSpaces() != null) {
        allowed.add(predicate.addressSpaces());
      }
    }
    return allowed.stream()
        .flatMap(List::stream)
        .filter(space -> allowed.stream().allMatch(spaces -> spaces.contains(space)))
        .findFirst()
        .orElse(0L)
        .intValue();
  }

  private static long alignment(List<NodePredicate> predicates, ValueType type) {
    long natural = Math.max(1, type.bits() / Byte.SIZE);
    return predicates.stream().mapToLong(NodePredicate::minAlignment).reduce(natural, Math::max);
  }
}
