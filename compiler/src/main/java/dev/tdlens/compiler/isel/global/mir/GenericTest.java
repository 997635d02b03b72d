package dev.tdlens.compiler.isel.global.mir;

import dev.tdlens.compiler.machine.register.RegisterClass;
import org.jspecify.annotations.Nullable;

/**
 * One thing that GlobalISel asks of a generic instruction or of an operand.
 *
 * @param text what is asked for; two tests of a kind with the same text accept the same
 * @param registerClass for a test of the bank, the class whose bank is meant
 */
public record GenericTest(Kind kind, String text, @Nullable RegisterClass registerClass) {
  /** The sorts of test. Of two rules that otherwise tie, the one with the earlier sort wins. */
  public enum Kind {
    IMMEDIATE_RANGE,
    IS_IMMEDIATE,
    ORDERING,
    MEMORY_SIZE,
    EXTENSION,
    ADDRESS_SPACE,
    ALIGNMENT,
    SPLAT,
    NO_USE,
    ONE_USE,
    INSTRUCTION_CODE,
    OPERAND_CODE,
    SAME_AS,
    COMPLEX,
    INTRINSIC,
    COMPARISON,
    DEFINED_BY,
    CONSTANT,
    LITERAL,
    TYPE,
    ANY_POINTER,
    BANK,
    BLOCK,
    PASSED_TO_CODE
  }

  public GenericTest(Kind kind, String text) {
    this(kind, text, null);
  }

  public static GenericTest ofBank(RegisterClass registerClass) {
    return new GenericTest(Kind.BANK, registerClass.def().label(), registerClass);
  }
}
