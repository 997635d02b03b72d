package dev.tdlens.compiler.dag;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tdlens.compiler.isel.matcher.Flint;
import dev.tdlens.compiler.machine.Target;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.machine.type.ValueType;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** After any changes, the use lists say what a look at every node says. */
class DagTest {
  private static final Target TARGET = Flint.with("").table().patterns().target();
  private static final ValueType WORD = Objects.requireNonNull(TARGET.types().named("i32"));

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
  void useListsFollowRandomChanges(int seed) {
    Random random = new Random(seed);
    Dag dag = new Dag(TARGET);
    dag.addRoot(dag.constant(0, WORD));
    for (int step = 0; step < 150; step++) {
      change(dag, random);
      check(dag, random);
      assertThat(dag.copy().dump()).isEqualTo(dag.dump());
    }
  }

  private static void change(Dag dag, Random random) {
    Edge a = any(dag, random).result(0);
    Edge b = any(dag, random).result(0);
    switch (random.nextInt(12)) {
      case 0 -> dag.replaceUses(a, b);
      case 1 -> dag.morph(a.node(), Isd.XOR, List.of(WORD), List.of(b, b), Detail.NONE);
      case 2 -> dag.addRoot(a);
      case 3 -> {
        dag.removeDead();
        assertThat(dag.nodes()).allMatch(node -> node.result(0).useCount() > 0);
      }
      case 4 -> {
        dag.removeUnreachable();
        assertThat(dag.nodes())
            .containsExactlyInAnyOrderElementsOf(
                Dependences.reachableFrom(dag.roots().stream().map(Edge::node).toList()));
      }
      case 5, 6 -> {
        Edge constant = dag.constant(random.nextInt(4), WORD);
        assertThat(dag.nodes())
            .filteredOn(node -> node.detail().equals(constant.node().detail()))
            .containsExactly(constant.node());
      }
      default -> {
        Optional<Node> twin =
            dag.nodes().stream()
                .filter(node -> node.is(Isd.ADD) && node.operands().equals(List.of(a, b)))
                .findFirst();
        int fresh = dag.nextId();
        Edge sum = dag.add(Isd.ADD, WORD, a, b);
        assertThat(sum.node().id()).isEqualTo(twin.map(Node::id).orElse(fresh));
        if (random.nextBoolean()) {
          dag.addRoot(sum);
        }
      }
    }
  }

  private static void check(Dag dag, Random random) {
    Node node = any(dag, random);
    Edge value = node.result(0);
    assertThat(node.users())
        .isEqualTo(dag.nodes().stream().filter(user -> user.operands().contains(value)).toList());
    assertThat(value.useCount())
        .isEqualTo(
            Collections.frequency(dag.roots(), value)
                + dag.nodes().stream()
                    .mapToInt(user -> Collections.frequency(user.operands(), value))
                    .sum());
    for (Node reader : dag.nodes()) {
      List<Node> inputs = reader.operands().stream().map(Edge::node).toList();
      assertThat(Dependences.exist(List.of(node), Set.of(reader), null))
          .isEqualTo(Dependences.reachableFrom(inputs).contains(node));
    }
  }

  private static Node any(Dag dag, Random random) {
    return dag.nodes().get(random.nextInt(dag.nodes().size()));
  }
}
