package dev.tdlens.compiler.machine;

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

  public String className() {
    return className;
  }
}
