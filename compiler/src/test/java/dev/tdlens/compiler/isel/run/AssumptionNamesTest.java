package dev.tdlens.compiler.isel.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tdlens.compiler.dag.Assumptions;
import dev.tdlens.compiler.isel.matcher.Flint;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.Records;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AssumptionNamesTest {
  private static final String PATTERNS =
      """
      def LUCKY : Op<(outs Word:$y), (ins Word:$a, i32imm:$k)>;
      def : Pat<(xor Word:$a, (ImmLeaf<i32, [{ return
                                isLucky(Imm); }]>):$k), (LUCKY $a, imm:$k)>;
      def : Pat<(ctpop ComplexPattern<i32, 1, "selectScaled">:$a), (LUCKY $a, 0)>;
      """;
  private static final String XOR = "(i32 (xor i32:$a, (i32 7)))";

  private static Run run(Flint flint, String dag, Map<String, Boolean> assumed) {
    return flint.runner().run(new Request(Request.Syntax.EXPRESSION, dag, List.of(), assumed));
  }

  private static List<String> names(Run run) {
    return run.assumptions().stream().map(Assumptions.Assumption::name).toList();
  }

  @Test
  void anEditElsewhereKeepsTheNameOfAnAssumptionAboutAnAnonymousDef() {
    Flint before = Flint.with(PATTERNS);
    Flint after =
        Flint.with("class Note; def : Note; def : Note;\n" + PATTERNS.replace("\n", "\r\n"));
    String name = names(run(before, XOR, Map.of())).get(0);
    assertThat(name).matches("predicate-\\p{XDigit}{8}");
    assertThat(names(run(after, XOR, Map.of()))).containsExactly(name);
    assertThat(run(after, XOR, Map.of(name, true)).opcodes()).containsExactly("LUCKY");
    assertThat(names(run(after, "(i32 (ctpop i32:$a))", Map.of()))).containsExactly("selectScaled");
  }

  @Test
  void theNumberedNameCanStillBeGiven() {
    Flint flint = Flint.with(PATTERNS);
    Records records = flint.analysis().records();
    List<Def> leaves = records.derivedFrom("ImmLeaf");
    String name =
        leaves.stream().filter(Def::isAnonymous).map(records::nameOf).findFirst().orElseThrow();
    Run run = run(flint, XOR, Map.of(name, true));
    assertThat(name).startsWith("anonymous_");
    assertThat(run.opcodes()).containsExactly("LUCKY");
    assertThat(names(run)).containsExactly(name);
  }
}
