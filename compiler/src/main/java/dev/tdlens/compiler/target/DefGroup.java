package dev.tdlens.compiler.target;

import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.Records;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The classes whose defs instruction selection reads in full after every edit. */
public enum DefGroup {
  TARGETS("Target"),
  VALUE_TYPES("ValueType"),
  MODES("HwMode"),
  REGISTERS("Register"),
  TUPLES("RegisterTuples"),
  REGISTER_CLASSES("RegisterClass"),
  SUB_REGISTER_INDICES("SubRegIndex"),
  NODES("SDNode"),
  COMPLEX_PATTERNS("ComplexPattern"),
  FRAGMENTS("PatFrags"),
  DEFAULT_OPERANDS("OperandWithDefaultOps"),
  INSTRUCTIONS("Instruction"),
  PATTERNS("Pattern");

  private final String className;

  DefGroup(String className) {
    this.className = className;
  }

  /** Every group's defs in ID order. */
  static Map<DefGroup, List<Def>> collect(Records records) {
    Map<DefGroup, List<Def>> groups = new EnumMap<>(DefGroup.class);
    for (DefGroup group : values()) {
      groups.put(group, records.derivedFrom(group.className));
    }
    return groups;
  }
}
