package dev.tdlens.server.cpp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.dag.Edge;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.isel.run.Request;
import dev.tdlens.compiler.isel.run.Run;
import dev.tdlens.compiler.isel.run.Runner;
import dev.tdlens.compiler.machine.node.Isd;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A node that LLVM renamed behaves the same in every release, and keeps the user's spelling. */
class RenamedOpcodesTest {
  private static Demo demo(int release, String name, String statements) {
    String tablegen =
        """
        def count : SDNode<"ISD::%s", SDTIntUnaryOp>;
        def CLZ : Inst<(outs GPR:$d), (ins GPR:$a), "clz $d, $a", [(set GPR:$d, (ctlz GPR:$a))]>;
        def : Pat<(i32 (count GPR:$a)), (CLZ $a)>;
        """;
    return new Demo(tablegen.formatted(name)).on(release).lowering(statements, "");
  }

  @ParameterizedTest
  @CsvSource({"22, CTLZ_ZERO_UNDEF", "23, CTLZ_ZERO_POISON"})
  void aRuleKnowsItsDefaultActionAndReadsTheCpp(int release, String name) {
    assertThat(demo(release, name, "").findings("pattern-for-expanded-op"))
        .singleElement()
        .asString()
        .contains(name.toLowerCase(Locale.ROOT) + " on i32 is Expand", "(ISD::" + name + ", MVT");
    String legal = "setOperationAction(ISD::" + name + ", MVT::i32, Legal);";
    assertThat(demo(release, name, legal).findings("pattern-for-expanded-op")).isEmpty();
    assertThat(
            demo(release, name, "")
                .overriding("ISD::" + name, "i32", "Legal")
                .findings("pattern-for-expanded-op"))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"22, CTLZ_ZERO_UNDEF", "23, CTLZ_ZERO_POISON"})
  void aRunReadsPrintsAndExpandsIt(int release, String name) {
    Analysis analysis = demo(release, name, "").analyse();
    String line = "t1: i32 = " + name.toLowerCase(Locale.ROOT) + " t0";
    Runner runner =
        new Runner(
            analysis.table(Monitor.NONE).orElseThrow(), analysis.cpp().orElseThrow(), Monitor.NONE);
    Run run = runner.run(new Request(Request.Syntax.DUMP, line, List.of(), Map.of()));
    assertThat(run.input().dump()).contains(line);
    assertThat(run.selection().before().roots()).map(Edge::opcode).containsExactly(Isd.CTLZ);
  }
}
