package dev.tdlens.compiler.isel.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tdlens.compiler.dag.Dag;
import dev.tdlens.compiler.dag.Detail;
import dev.tdlens.compiler.dag.Edge;
import dev.tdlens.compiler.dag.Node;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.isel.matcher.Flint;
import dev.tdlens.compiler.isel.run.select.CppChecks;
import dev.tdlens.compiler.isel.run.select.Replacement;
import dev.tdlens.compiler.isel.run.select.SelectionListener;
import dev.tdlens.compiler.isel.run.select.Selector;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.machine.type.ValueType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The selector on its own, with no narration. */
class SelectorTest {
  private static final int STATEMENTS = 5_000;
  private static final Flint FLINT =
      Flint.with(
          """
          def ADD : Op<(outs Word:$y), (ins Word:$a, Word:$b), [(set Word:$y, (add Word:$a, Word:$b))]>;
          def LOAD : Op<(outs Word:$y), (ins Word:$p), [(set Word:$y, (load Word:$p))]>;
          def BUMP : Op<(outs), (ins Word:$p), [(store (add (i32 (load Word:$p)), 1), Word:$p)]>;
          """);

  @Test
  void selectsALongBlockAndTellsAListenerOfEachWinner() {
    CppChecks backend =
        new RunSetting(
                FLINT.table().patterns().target(),
                FLINT.analysis().cpp().orElseThrow(),
                List.of(),
                Map.of())
            .newBackend();
    Dag dag = increments(backend);
    Map<String, Integer> heard = new HashMap<>();
    SelectionListener counter =
        new SelectionListener() {
          @Override
          public void selected(Replacement done) {
            heard.merge(done.entry().def().name(), 1, Integer::sum);
          }

          @Override
          public void unselected(Node node) {
            heard.merge(node.title(), 1, Integer::sum);
          }
        };
    new Selector(FLINT.table(), backend).select(dag, counter, Monitor.NONE);
    assertThat(heard).isEqualTo(Map.of("BUMP", STATEMENTS, "ADD", STATEMENTS - 1, "udiv", 1));
    assertThat(dag.nodes()).as("with the entry token and the argument").hasSize(2 * STATEMENTS + 2);
  }

  /** Adds one to each word of an array. Nothing selects the first address. */
  private static Dag increments(CppChecks backend) {
    ValueType word = backend.type("i32");
    Detail access = Detail.Memory.plain(word, Detail.Resize.NONE);
    Dag dag = new Dag(backend.target());
    Edge stride = dag.leaf(Isd.COPY_FROM_REG, word, new Detail.Argument("stride"));
    Edge none = dag.add(Isd.UNDEF, word);
    Edge chain = dag.entry();
    Edge address = stride;
    for (int i = 0; i < STATEMENTS; i++) {
      address = dag.add(i == 0 ? Isd.UDIV : Isd.ADD, word, address, stride);
      Node load =
          dag.add(Isd.LOAD, List.of(word, dag.chainType()), List.of(chain, address, none), access);
      Edge sum = dag.add(Isd.ADD, word, load.result(0), dag.constant(1, word));
      List<Edge> operands = List.of(load.result(1), sum, address, none);
      chain = dag.add(Isd.STORE, List.of(dag.chainType()), operands, access).result(0);
    }
    dag.addRoot(chain);
    return dag;
  }
}
