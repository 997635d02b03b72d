package dev.tdlens.compiler.machine;

import dev.tdlens.compiler.machine.fault.Rejection;
import dev.tdlens.compiler.machine.node.Opcode;
import dev.tdlens.compiler.machine.type.TypeSystem;
import dev.tdlens.compiler.machine.type.ValueType;
import dev.tdlens.compiler.record.Def;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A SelectionDAG operator.
 *
 * @param opcode its operation; several defs may describe the same one
 * @param resultCount its results, without chain and glue
 * @param operandCount its operands, without chain and glue; negative if any number will do
 * @param knownType the type of its result where a constraint fixes that; {@code iPTR} for a pointer
 */
public record SdNode(
    Def def,
    Opcode opcode,
    int resultCount,
    int operandCount,
    Set<NodeProperty> properties,
    List<TypeConstraint> constraints,
    @Nullable ValueType knownType)
    implements Symbol.Defined {
  private static final int MAX_RESULTS = 1 << 10;

  static SdNode read(Def def, TypeSystem types) {
    Def profile = def.def("TypeProfile");
    long results = profile.integer("NumResults");
    if (results < 0 || results > MAX_RESULTS) {
      String message = "A node has from 0 to " + MAX_RESULTS + " results, not " + results + ".";
      throw new Rejection(profile, "bad-node", message, profile.span());
    }
    List<TypeConstraint> constraints = new ArrayList<>();
    for (Def constraint : profile.defs("Constraints")) {
      constraints.add(TypeConstraint.read(constraint, types));
    }
    return new SdNode(
        def,
        Opcode.named(def.string("Opcode")),
        (int) results,
        (int) profile.integer("NumOperands"),
        NodeProperty.read(def, NodeProperty.OF_NODES),
        List.copyOf(constraints),
        knownType(constraints, results, types));
  }

  private static @Nullable ValueType knownType(
      List<TypeConstraint> constraints, long results, TypeSystem types) {
    for (TypeConstraint constraint : constraints) {
      if (constraint.value() >= results) {
        continue;
      }
      if (constraint.kind() == TypeConstraint.Kind.POINTER) {
        return types.named("iPTR");
      }
      if (constraint.kind() == TypeConstraint.Kind.TYPE && constraint.types().single() != null) {
        return constraint.types().single();
      }
    }
    return null;
  }

  /** The opcode as the def spells it, which is what the matcher table lists. */
  public String enumerator() {
    return def.string("Opcode");
  }

  public boolean has(NodeProperty property) {
    return properties.contains(property);
  }

  @Override
  public int hashCode() {
    return def.hashCode();
  }
}
