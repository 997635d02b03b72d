package dev.tdlens.compiler.diagnostic;

import static dev.tdlens.compiler.diagnostic.BackEnd.Input.INSTRUCTIONS;
import static dev.tdlens.compiler.diagnostic.BackEnd.Input.NODES;
import static dev.tdlens.compiler.diagnostic.BackEnd.Input.PATTERNS;
import static dev.tdlens.compiler.diagnostic.BackEnd.Input.REGISTERS;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * A generator of {@code llvm-tblgen} that a target's build may run. A fault stops only those that
 * read the part of the description that holds it.
 */
public enum BackEnd {
  DAG_ISEL("dag-isel", REGISTERS, INSTRUCTIONS, NODES, PATTERNS),
  FAST_ISEL("fast-isel", REGISTERS, INSTRUCTIONS, NODES, PATTERNS),
  GLOBAL_ISEL("global-isel", REGISTERS, INSTRUCTIONS, NODES, PATTERNS),
  GLOBAL_ISEL_COMBINER("global-isel-combiner"),
  INSTR_INFO("instr-info", REGISTERS, INSTRUCTIONS, NODES, PATTERNS),
  REGISTER_INFO("register-info", REGISTERS),
  REGISTER_BANK("register-bank", REGISTERS),
  CALLING_CONV("callingconv", REGISTERS),
  ASM_WRITER("asm-writer", REGISTERS, INSTRUCTIONS),
  ASM_MATCHER("asm-matcher", REGISTERS, INSTRUCTIONS),
  EMITTER("emitter", INSTRUCTIONS),
  DISASSEMBLER("disassembler", INSTRUCTIONS),
  SUBTARGET("subtarget", INSTRUCTIONS),
  SD_NODE_INFO("sd-node-info", NODES),
  PSEUDO_LOWERING("pseudo-lowering"),
  COMPRESS_INST_EMITTER("compress-inst-emitter"),
  SEARCHABLE_TABLES("searchable-tables");

  /** A part of a description that a back end reads in full. */
  public enum Input {
    /** The text and its evaluation, which all of them need. */
    RECORDS,
    /** Registers and their classes, with the value types and hardware modes that those name. */
    REGISTERS,
    INSTRUCTIONS,
    NODES,
    /** Patterns, with their fragments and complex patterns. */
    PATTERNS
  }

  private final String flag;

  @SuppressWarnings("ImmutableEnumChecker") // the list is immutable
  private final List<Input> inputs;

  BackEnd(String flag, Input... inputs) {
    this.flag = flag;
    this.inputs = List.of(inputs);
  }

  /** The name after {@code -gen-}. */
  public String flag() {
    return flag;
  }

  public static Optional<BackEnd> named(String flag) {
    return Arrays.stream(values()).filter(each -> each.flag.equals(flag)).findFirst();
  }

  public static List<String> flags() {
    return Arrays.stream(values()).map(BackEnd::flag).toList();
  }

  /**
   * Whether a backend may have all that this back end reads and still never run it, as one does
   * that only prints assembly.
   */
  boolean isOptional() {
    return this == ASM_MATCHER || this == EMITTER || this == DISASSEMBLER;
  }

  /** The back ends that a fault in one part of the description is sure to stop. */
  public static List<BackEnd> reading(Input input) {
    return Arrays.stream(values())
        .filter(each -> input == Input.RECORDS || each.inputs.contains(input))
        .toList();
  }
}
