package dev.tdlens.compiler.target;

import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.Layout;
import dev.tdlens.compiler.record.Records;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.IdentityHashMap;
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

  /** Every group's defs in ID order, found in a single pass. */
  static Map<DefGroup, List<Def>> collect(Records records) {
    Map<DefGroup, List<Def>> groups = new EnumMap<>(DefGroup.class);
    for (DefGroup group : values()) {
      groups.put(group, new ArrayList<>());
    }
    IdentityHashMap<Layout, List<List<Def>>> byLayout = new IdentityHashMap<>();
    for (Def def : records.all()) {
      List<List<Def>> homes = byLayout.get(def.layout());
      if (homes == null) {
        homes =
            Arrays.stream(values())
                .filter(each -> def.isA(each.className))
                .map(groups::get)
                .toList();
        byLayout.put(def.layout(), homes);
      }
      for (int i = 0; i < homes.size(); i++) {
        homes.get(i).add(def);
      }
    }
    return groups;
  }
}
