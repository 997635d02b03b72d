package dev.tdlens.compiler.check.cpp;

import dev.tdlens.compiler.dag.Opcodes;
import dev.tdlens.compiler.machine.type.ValueType;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The operations that ordinary IR produces and whose action goes by their result type. */
final class PlainOperations {
  private static final List<String> INTEGER =
      opcodes(
          """
          ADD SUB MUL MULHS MULHU SDIV UDIV SREM UREM AND OR XOR SHL SRL SRA ROTL ROTR FSHL FSHR
          BSWAP BITREVERSE CTPOP CTLZ CTTZ ABS SMIN SMAX UMIN UMAX SADDSAT UADDSAT SSUBSAT USUBSAT
          """);
  private static final List<String> REAL =
      opcodes(
          """
          FADD FSUB FMUL FDIV FREM FMA FNEG FABS FCOPYSIGN FSQRT FSIN FCOS FPOW FMINNUM FMAXNUM
          FMINIMUM FMAXIMUM FFLOOR FCEIL FTRUNC FRINT FNEARBYINT FROUND FROUNDEVEN
          """);
  private static final List<String> UNARY =
      opcodes(
          """
          BSWAP BITREVERSE CTPOP CTLZ CTTZ ABS FNEG FABS FSQRT FSIN FCOS FFLOOR FCEIL FTRUNC FRINT
          FNEARBYINT FROUND FROUNDEVEN
          """);
  private static final List<String> ELEMENTARY = opcodes("ADD AND OR XOR SHL SRL SRA");
  private static final String SELECT = "ISD::SELECT";

  static final List<String> ALL =
      Stream.of(INTEGER, REAL, List.of(SELECT)).flatMap(List::stream).toList();

  private PlainOperations() {}

  static List<String> opcodes(String names) {
    return Arrays.stream(names.strip().split("\\s+", -1)).map(name -> "ISD::" + name).toList();
  }

  /** The operation on arguments, in pattern syntax. */
  static String sample(String opcode, String type) {
    String name = Opcodes.spelling(opcode);
    List<String> operands =
        switch (name) {
          case "select" -> List.of("$c", "T:$a", "T:$b");
          case "fma", "fshl", "fshr" -> List.of("T:$a", "T:$b", "T:$c");
          default -> UNARY.contains(opcode) ? List.of("T:$a") : List.of("T:$a", "T:$b");
        };
    return "(T (%s %s))".formatted(name, String.join(", ", operands)).replace("T", type);
  }

  /** Whether Expand does anything. A scalar that LLVM cannot expand is left as it is. */
  static boolean hasExpansion(String opcode, ValueType type) {
    return type.isVector() || !ELEMENTARY.contains(opcode);
  }

  /** Whether IR can hold the operation on a type. Booleans are left out: folds rewrite most. */
  static boolean occurs(String opcode, ValueType type) {
    int bits = type.scalar().bits();
    if (opcode.equals(SELECT)) {
      return !type.isVector() && bits > 1 && (type.isInteger() || type.isFloatingPoint());
    } else if (type.isInteger()) {
      return bits > (opcode.equals("ISD::BSWAP") ? Byte.SIZE : 1) && INTEGER.contains(opcode);
    }
    return type.isFloatingPoint() && REAL.contains(opcode);
  }
}
