package dev.tdlens.server.pipeline;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.check.Rules;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.isel.matcher.MatcherTable;
import dev.tdlens.compiler.record.RecordPrinter;
import dev.tdlens.compiler.source.CompileOptions;
import dev.tdlens.compiler.testing.Findings;
import dev.tdlens.compiler.testing.MemorySources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;

/** A small backend on the built-in includes, with an endless supply of patterns for it. */
final class Backends {
  static final CompileOptions OPTIONS =
      MemorySources.options(
          Path.of("src/main/resources/dev/tdlens/server/workspace/builtin").toAbsolutePath());

  private static final List<String> DECLARATIONS =
      List.of(
          "def lo : SubRegIndex<32>;",
          "let SubRegIndices = [lo] in def P0 : DemoReg<\"p0\"> { let SubRegs = [R0]; }",
          "def Pair : RegisterClass<\"Demo\", [v2i32], 64, (add P0)>;",
          "def : Pat<(i32 (extractelt Pair:$p, (i32 0))), (EXTRACT_SUBREG $p, lo)>;",
          "def inv : PatFrag<(ops node:$x), (xor node:$x, 1)>;",
          "class Alu<SDNode op, int extra = 0> : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b), \"$d $a $b\","
              + " [(set GPR:$d, (op GPR:$a, GPR:$b))]> { let AddedComplexity = extra; }",
          "def AND : Alu<and>;",
          "def LD : Inst<(outs GPR:$d), (ins GPR:$p), \"ld $d, $p\", [(set GPR:$d, (load GPR:$p))]>;",
          "multiclass Both<SDNode op> { def : Pat<(op GPR:$a, simm8:$k), (ADDI $a, simm8:$k)>;"
              + " def : Pat<(op (inv GPR:$a), GPR:$b), (AND (INC $a, 1), $b)>; }");

  private final Random random;
  private int names;

  Backends(long seed) {
    random = new Random(seed);
  }

  /** A backend without random patterns, as one text. */
  static String plain() {
    return Rules.examplePrelude() + String.join("\n", DECLARATIONS) + "\n";
  }

  /** All that a user can see of an analysis: its findings, its records and its table. */
  static String describe(Analysis analysis) {
    StringBuilder text = new StringBuilder(String.join("\n", Findings.full(analysis)));
    try {
      new RecordPrinter(analysis.records(), analysis.options().release())
          .printAll(analysis.records().all(), text);
      Optional<MatcherTable> table = analysis.table(Monitor.NONE);
      if (table.isPresent()) {
        table.get().write(text);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  List<String> statements(int patterns) {
    List<String> statements = new ArrayList<>(List.of(Rules.examplePrelude()));
    statements.addAll(DECLARATIONS);
    for (int i = 0; i < patterns; i++) {
      statements.add(statement());
    }
    return statements;
  }

  String statement() {
    String op = oneOf("add", "or", "sub", "mul");
    return switch (random.nextInt(7)) {
      case 0 -> "def OP" + names++ + " : Alu<" + op + ", " + random.nextInt(3) + ">;";
      case 1 -> "defm : Both<" + op + ">;";
      case 2 -> "let AddedComplexity = " + random.nextInt(9) + " in { " + statement() + " }";
      case 3 -> "let Predicates = [" + oneOf("HasMul", "HasDSP") + "] in { " + statement() + " }";
      default ->
          "def : Pat<(i32 ("
              + op
              + " GPR:$a, "
              + oneOf(
                  "GPR:$b",
                  "2",
                  "uimm4",
                  "imm",
                  "(load GPR:$p)",
                  "(addc GPR:$b, GPR:$c)",
                  "(ImmLeaf<i32, [{ return Imm == 3; }]>)")
              + ")), "
              + oneOf("(AND $a, $a)", "(ADD $a, (LD $a))", "(INC $a, 1)")
              + ">;";
    };
  }

  private String oneOf(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
