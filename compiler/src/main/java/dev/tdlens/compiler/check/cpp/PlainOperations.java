package dev.tdlens.compiler.check.cpp;

import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.machine.node.Opcode;
import dev.tdlens.compiler.machine.type.ValueType;
import dev.tdlens.compiler.release.LlvmRelease;
import java.util.List;
import java.util.stream.Stream;

/** The operations that ordinary IR produces and whose action goes by their result type. */
final class PlainOperations {
  private static final List<Opcode> INTEGER =
      Opcode.generics(
          """
          ADD SUB MUL MULHS MULHU SDIV UDIV SREM UREM AND OR XOR SHL SRL SRA ROTL ROTR FSHL FSHR
          BSWAP BITREVERSE CTPOP CTLZ CTTZ ABS SMIN SMAX UMIN UMAX SADDSAT UADDSAT SSUBSAT USUBSAT
          """);
  private static final List<Opcode> REAL =
      Opcode.generics(
          """
          FADD FSUB FMUL FDIV FREM FMA FNEG FABS FCOPYSIGN FSQRT FSIN FCOS FPOW FMINNUM FMAXNUM
          FMINIMUM FMAXIMUM FFLOOR FCEIL FTRUNC FRINT FNEARBYINT FROUND FROUNDEVEN
          """);
  private static final List<Opcode> UNARY =
      Opcode.generics(
          """
          BSWAP BITREVERSE CTPOP CTLZ CTTZ ABS FNEG FABS FSQRT FSIN FCOS FFLOOR FCEIL FTRUNC FRINT
          FNEARBYINT FROUND FROUNDEVEN
          """);

  private static final List<Opcode> TERNARY = Opcode.generics("FMA FSHL FSHR");

  static final List<Opcode> ALL =
      Stream.of(INTEGER, REAL, List.of(Isd.SELECT)).flatMap(List::stream).toList();

  private PlainOperations() {}

  /** The operation on arguments, in pattern syntax. */
  static String sample(Opcode opcode, String type, LlvmRelease release) {
    String operands =
        UNARY.contains(opcode)
            ? "T:$a"
            : TERNARY.contains(opcode) ? "T:$a, T:$b, T:$c" : "T:$a, T:$b";
    return "(T (%s %s%s))"
        .formatted(opcode.spelling(release), opcode == Isd.SELECT ? "$c, " : "", operands)
        .replace("T", type);
  }

  /** Whether IR can hold the operation on a type. Booleans are left out: folds rewrite most. */
  static boolean occurs(Opcode opcode, ValueType type) {
    int bits = type.scalar().bits();
    if (opcode == Isd.SELECT) {
      return !type.isVector() && bits > 1 && (type.isInteger() || type.isFloatingPoint());
    } else if (type.isInteger()) {
      return bits > (opcode == Isd.BSWAP ? Byte.SIZE : 1) && INTEGER.contains(opcode);
    }
    return type.isFloatingPoint() && REAL.contains(opcode);
  }
}
