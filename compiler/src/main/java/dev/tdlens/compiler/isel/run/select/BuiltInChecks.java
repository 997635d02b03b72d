package dev.tdlens.compiler.isel.run.select;

import dev.tdlens.compiler.dag.Detail;
import dev.tdlens.compiler.dag.Detail.Ordering;
import dev.tdlens.compiler.dag.Detail.Resize;
import dev.tdlens.compiler.dag.Edge;
import dev.tdlens.compiler.machine.NodePredicate;
import dev.tdlens.compiler.machine.NodePredicate.Check;
import dev.tdlens.compiler.machine.type.TypeSystem;
import dev.tdlens.compiler.machine.type.ValueType;
import dev.tdlens.compiler.record.Def;
import java.util.List;

/** The checks that a fragment asks for with fields such as {@code IsLoad}, not with C++. */
public final class BuiltInChecks {
  private BuiltInChecks() {}

  static boolean hold(NodePredicate predicate, Edge value, TypeSystem types) {
    for (Check check : predicate.checks()) {
      boolean holds =
          switch (check) {
            case NO_USE -> value.node().result(0).useCount() == 0;
            case ONE_USE -> value.node().result(0).hasOneUse();
            default ->
                value.node().detail() instanceof Detail.Memory access && allows(check, access);
          };
      if (!holds) {
        return false;
      }
    }
    return !(value.node().detail() instanceof Detail.Memory access)
        || fits(predicate, access, types);
  }

  /** Whether an access passes one check. */
  public static boolean allows(Check check, Detail.Memory access) {
    Ordering ordering = access.ordering();
    boolean both = ordering == Ordering.ACQ_REL || ordering == Ordering.SEQ_CST;
    return switch (check) {
      case LOAD, STORE, ATOMIC, NO_USE, ONE_USE -> true;
      case UNINDEXED -> access.indexing().isEmpty();
      case NON_EXTENDING, NON_TRUNCATING -> access.resize() == Resize.NONE;
      case ANY_EXTENDING -> access.resize() == Resize.ANY_EXTEND;
      case SIGN_EXTENDING -> access.resize() == Resize.SIGN_EXTEND;
      case ZERO_EXTENDING -> access.resize() == Resize.ZERO_EXTEND;
      case TRUNCATING -> access.resize() == Resize.TRUNCATE;
      case MONOTONIC -> ordering == Ordering.MONOTONIC;
      case ACQUIRE -> ordering == Ordering.ACQUIRE;
      case RELEASE -> ordering == Ordering.RELEASE;
      case ACQUIRE_RELEASE -> ordering == Ordering.ACQ_REL;
      case SEQUENTIALLY_CONSISTENT -> ordering == Ordering.SEQ_CST;
      case ACQUIRE_OR_STRONGER -> both || ordering == Ordering.ACQUIRE;
      case WEAKER_THAN_ACQUIRE -> !both && ordering != Ordering.ACQUIRE;
      case RELEASE_OR_STRONGER -> both || ordering == Ordering.RELEASE;
      case WEAKER_THAN_RELEASE -> !both && ordering != Ordering.RELEASE;
    };
  }

  private static boolean fits(NodePredicate predicate, Detail.Memory access, TypeSystem types) {
    ValueType type = access.type();
    Def whole = predicate.memoryType();
    Def lane = predicate.scalarMemoryType();
    List<Long> spaces = predicate.addressSpaces();
    return (whole == null || types.typeOf(whole).equals(type))
        && (lane == null || (type != null && types.typeOf(lane).equals(type.scalar())))
        && (spaces == null || spaces.contains((long) access.addressSpace()))
        && access.alignment() >= predicate.minAlignment();
  }
}
