package dev.tdlens.compiler.check.error;

import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import java.util.List;

/** The pages of the errors in patterns, which the pattern compiler itself reports. */
public final class PatternErrors {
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
              "def : Pat<(add GPR:$a, simm8:$k), (ADDI $a, simm8:$k)>;\n"),
          page(
              "operand-class-mismatch",
              "One name stands for two different classes.",
              """
              An instruction's pattern gives each operand the class that the operand list gives
              it, and a name that occurs twice in a source has the same class both times.
              """,
              """
              def NEG : Inst<(outs GPR:$d), (ins GPR:$a), "neg $d, $a", [(set GPR:$d, (ineg CCR:$a))]>;
              """,
              """
              def NEG : Inst<(outs GPR:$d), (ins GPR:$a), "neg $d, $a", [(set GPR:$d, (ineg GPR:$a))]>;
              """),
          page(
              "unbound-name",
              "A result uses a name that its source does not bind.",
              """
              With a fragment that has several alternatives, each alternative must bind the name.
              """,
              "def : Pat<(sub GPR:$a, GPR:$b), (ADD $a, $c)>;\n",
              "def : Pat<(sub GPR:$a, GPR:$b), (ADD $a, $b)>;\n"),
          page(
              "unused-name",
              "A source binds a name that its result never uses.",
              """
              That is mostly a slip in the result. To match an operand and drop it, write
              `srcvalue`. The operands of a fragment must all be used too.
              """,
              "def : Pat<(sub GPR:$a, GPR:$b), (ADD $a, $a)>;\n",
              "def : Pat<(sub GPR:$a, (i32 srcvalue)), (ADD $a, $a)>;\n"),
          page(
              "wrong-operand-count",
              "A node, fragment or instruction gets too many operands or too few.",
              """
              A result passes the inputs of an instruction and not its outputs. An operand with
              several parts takes one value for each, or one complex pattern that yields them all.
              """,
              "def : Pat<(abs GPR:$a), (ADD $a)>;\n",
              "def : Pat<(abs GPR:$a), (ADD $a, $a)>;\n"),
          page(
              "literal-out-of-range",
              "A number in a pattern does not fit its type.",
              "It must fit as a signed or as an unsigned number.\n",
              "def : Pat<(and GPR:$a, 0x1ffffffff), (ADD $a, $a)>;\n",
              "def : Pat<(and GPR:$a, 0xffff), (ADD $a, $a)>;\n"),
          page(
              "instruction-flag-mismatch",
              "An instruction's `mayLoad`, `mayStore` or `hasSideEffects` contradicts a pattern.",
              """
              A source that loads, stores or has side effects needs an instruction that says so,
              and an instruction with `mayStore` needs a source that stores. A flag that is left
              unset is inferred from the first pattern whose result is just that instruction, and
              later patterns must agree. With `guessInstructionProperties = 0`, a flag that no
              pattern tells must be set.

              The finding stands at the `let` that set the flag, or points to it.
              """,
              """
              let mayLoad = false in
              def LD : Inst<(outs GPR:$d), (ins GPR:$p), "ld $d, $p", [(set GPR:$d, (load GPR:$p))]>;
              """,
              """
              let mayLoad = true in
              def LD : Inst<(outs GPR:$d), (ins GPR:$p), "ld $d, $p", [(set GPR:$d, (load GPR:$p))]>;
              """),
          page(
              "bad-fragment",
              "A `PatFrag` is malformed.",
              """
              Its operands are written `node:$name`, its predicate fields must not contradict each
              other, and it cannot use itself.
              """,
              "def twice : PatFrag<(ops GPR:$a), (add GPR:$a, GPR:$a)>;\n",
              "def twice : PatFrag<(ops node:$a), (add node:$a, node:$a)>;\n"),
          page(
              "bad-pattern",
              "A pattern holds something that cannot stand where it does.",
              """
              A source is made of nodes, fragments and named operands, and a result of
              instructions, transforms, constants and names. The finding says what is out of
              place.
              """,
              "def : Pat<(abs GPR:$a), (add $a, $a)>;\n",
              "def : Pat<(abs GPR:$a), (ADD $a, $a)>;\n"));

  private PatternErrors() {}

  private static RulePage page(
      String code, String summary, String reason, String bad, String good) {
    return RulePage.ofError(code, Group.PATTERN_ERRORS, summary, reason, bad, good);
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
