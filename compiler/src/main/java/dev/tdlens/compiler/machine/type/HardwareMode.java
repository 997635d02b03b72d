package dev.tdlens.compiler.machine.type;

import dev.tdlens.compiler.record.Def;
import java.util.List;

/**
 * A hardware mode other than the default one.
 *
 * @param id counts from 1 in name order; the default mode is {@link #DEFAULT}
 * @param predicates the {@code Predicate} defs that all hold in the mode; none in old releases,
 *     which give only the def's {@code Features}
 * @param condition the C++ that the matcher table tests for the mode
 */
public record HardwareMode(Def def, int id, List<Def> predicates, String condition) {
  /** The ID of the mode that holds when no other does. */
  public static final int DEFAULT = 0;

  @Override
  public int hashCode() {
    return id;
  }

  static HardwareMode read(Def def, int id) {
    if (def.find("Predicates") == null) {
      String test = "(MF->getSubtarget().checkFeatures(\"" + def.string("Features") + "\"))";
      return new HardwareMode(def, id, List.of(), test);
    }
    List<Def> predicates = List.copyOf(def.defs("Predicates"));
    return new HardwareMode(def, id, predicates, conjunction(predicates));
  }

  /** The C++ that tests all of some {@code Predicate} defs, in the order given. */
  public static String conjunction(List<Def> predicates) {
    StringBuilder all = new StringBuilder();
    for (Def predicate : predicates) {
      String condition = predicate.string("CondString");
      if (!condition.isEmpty()) {
        all.append(all.isEmpty() ? "(" : " && (").append(condition).append(')');
      }
    }
    return all.toString();
  }
}
