package dev.tdlens.compiler.machine;

import dev.tdlens.compiler.machine.fault.Rejection;
import dev.tdlens.compiler.machine.type.TypeSet;
import dev.tdlens.compiler.record.BitValue;
import dev.tdlens.compiler.record.Def;
import java.util.List;
import java.util.Set;

/**
 * An operand that a C++ function matches.
 *
 * @param operandCount how many machine operands the function yields
 * @param roots the opcodes that it may match as the root of a pattern
 */
public record ComplexPattern(
    Def def,
    TypeSet types,
    int operandCount,
    String function,
    List<SdNode> roots,
    Set<NodeProperty> properties,
    int complexity)
    implements Symbol.Defined {
  private static final int MAX_OPERANDS = 1 << 10;

  static ComplexPattern read(Def def, Catalog catalog) {
    long operands = def.integer("NumOperands");
    if (operands < 0 || operands > MAX_OPERANDS) {
      String message = "A complex pattern yields from 0 to " + MAX_OPERANDS + " operands.";
      throw Rejection.ofField(def, "bad-node", message, "NumOperands");
    }
    long complexity = def.integer("Complexity");
    return new ComplexPattern(
        def,
        catalog.types().setOf(def.def("Ty")),
        (int) operands,
        def.string("SelectFunc"),
        def.defs("RootNodes").stream().map(catalog::node).toList(),
        NodeProperty.read(def, NodeProperty.OF_COMPLEX_PATTERNS),
        (int) (complexity == -1 ? operands * 3 : complexity));
  }

  /** Whether its function is given the root of the match. */
  public boolean wantsRoot() {
    return has(NodeProperty.WANT_ROOT) || def.find("WantsRoot") == BitValue.ONE;
  }

  /** Whether its function is given the node that reads the value. */
  public boolean wantsParent() {
    return has(NodeProperty.WANT_PARENT) || def.find("WantsParent") == BitValue.ONE;
  }

  public boolean has(NodeProperty property) {
    return properties.contains(property);
  }

  @Override
  public int hashCode() {
    return def.hashCode();
  }
}
