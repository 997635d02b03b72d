package dev.tdlens.compiler.machine;

import dev.tdlens.compiler.machine.fault.Rejection;
import dev.tdlens.compiler.record.Def;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;

/** An {@code SDNodeProperty}. */
public enum NodeProperty {
  COMMUTATIVE("SDNPCommutative"),
  ASSOCIATIVE("SDNPAssociative"),
  HAS_CHAIN("SDNPHasChain"),
  OUT_GLUE("SDNPOutGlue"),
  IN_GLUE("SDNPInGlue"),
  OPTIONAL_IN_GLUE("SDNPOptInGlue"),
  MAY_STORE("SDNPMayStore"),
  MAY_LOAD("SDNPMayLoad"),
  SIDE_EFFECT("SDNPSideEffect"),
  MEM_OPERAND("SDNPMemOperand"),
  VARIADIC("SDNPVariadic"),
  WANT_ROOT("SDNPWantRoot"),
  WANT_PARENT("SDNPWantParent");

  static final Set<NodeProperty> OF_NODES = EnumSet.range(COMMUTATIVE, VARIADIC);
  static final Set<NodeProperty> OF_COMPLEX_PATTERNS =
      EnumSet.complementOf(EnumSet.of(COMMUTATIVE, ASSOCIATIVE, OUT_GLUE, IN_GLUE));

  private final String defName;

  NodeProperty(String defName) {
    this.defName = defName;
  }

  /** The name of the property's def. */
  public String defName() {
    return defName;
  }

  /** The {@code Properties} of a def, which must be among those allowed for its kind. */
  static Set<NodeProperty> read(Def owner, Set<NodeProperty> allowed) {
    Set<NodeProperty> properties = EnumSet.noneOf(NodeProperty.class);
    for (Def listed : owner.defs("Properties")) {
      properties.add(find(owner, listed, allowed));
    }
    return Collections.unmodifiableSet(properties);
  }

  private static NodeProperty find(Def owner, Def listed, Set<NodeProperty> allowed) {
    for (NodeProperty property : allowed) {
      if (listed.isNamed(property.defName)) {
        return property;
      }
    }
    String message = "'" + owner.name() + "' cannot have the property '" + listed.name() + "'.";
    throw Rejection.ofField(owner, "bad-node", message, "Properties");
  }
}
