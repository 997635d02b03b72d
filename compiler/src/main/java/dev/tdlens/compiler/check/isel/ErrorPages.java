package dev.tdlens.compiler.check.isel;

import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Example;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.diagnostic.Severity;
import java.util.List;

/** The pages of the commonest errors in patterns, which the pattern compiler itself reports. */
public final class ErrorPages {
  public static final List<RulePage> ALL =
      List.of(
          page(
              "type-contradiction",
              "Two constraints leave a value with no type.",
              """
              Types flow from casts, register classes, operands and the profiles of nodes. The
              finding names the two constraints that clash and points at where each was written.
              Change one of them.
              """,
              "def : Pat<(add GPR:$a, 1), (ADDI $a, (i64 1))>;\n",
              "def : Pat<(add GPR:$a, 1), (ADDI $a, (i32 1))>;\n"),
          page(
              "ambiguous-type",
              "A value can still have several types.",
              """
              A class that holds several types, or a node whose profile leaves a result open, needs
              a cast to choose one. The finding lists the types that remain.
              """,
              ticks("(ticks)"),
              ticks("(i64 (ticks))")),
          page(
              "operand-name-mismatch",
              "An instruction's pattern and its operand lists use different names.",
              """
              Operands are paired by name. Each name in the pattern must be in `outs` or `ins`, and
              each operand without a default must be in the pattern.
              """,
              swap("$x"),
              swap("$a")),
          page(
              "operand-as-source-leaf",
              "A plain `Operand` stands in a source pattern.",
              """
              An `Operand` says how to print and encode a value, not how to match one, and
              `llvm-tblgen` aborts on it. Match `imm`, or make the operand an `ImmLeaf` too.
              """,
              "def : Pat<(add GPR:$a, i32imm:$k), (ADDI $a, $k)>;\n",
              "def : Pat<(add GPR:$a, simm8:$k), (ADDI $a, simm8:$k)>;\n"));

  private ErrorPages() {}

  private static RulePage page(
      String code, String summary, String reason, String bad, String good) {
    return new RulePage(
        code,
        Group.PATTERN_ERRORS,
        Severity.ERROR,
        true,
        summary,
        reason,
        Example.of(bad),
        Example.of(good));
  }

  private static String ticks(String source) {
    return """
        def Wide : RegisterClass<"Demo", [i64, f64], 64, (add GPR64)>;
        def ticks : SDNode<"DemoISD::TICKS", SDTypeProfile<1, 0, []>, [SDNPHasChain]>;
        def TICKS : Inst<(outs Wide:$d), (ins), "ticks $d", [(set Wide:$d, SOURCE)]>;
        """
        .replace("SOURCE", source);
  }

  private static String swap(String name) {
    return """
        def SWAP : Inst<(outs GPR:$d), (ins GPR:$a), "swap $d, $a", [(set GPR:$d, (bswap GPR:NAME))]>;
        """
        .replace("NAME", name);
  }
}
