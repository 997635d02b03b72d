package dev.tdlens.compiler.isel.run.dump;

import dev.tdlens.compiler.dag.Dag;
import dev.tdlens.compiler.dag.Node;
import dev.tdlens.compiler.isel.run.input.InputException;
import dev.tdlens.compiler.isel.run.select.CppChecks;
import dev.tdlens.compiler.isel.run.select.Selector;
import dev.tdlens.compiler.machine.Intrinsic;
import dev.tdlens.compiler.machine.Target;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Builds the DAGs of dumps for one target. Any thread may use it. */
public final class DumpedDags {
  private static final Pattern INTRINSIC = Pattern.compile("Cannot select: intrinsic %([\\w.]+)");

  /**
   * The DAG of one stage.
   *
   * @param notes what had to be made up, since dumps are often cut
   */
  public record Read(Dag dag, List<String> notes) {}

  private final DumpVocabulary vocabulary;

  public DumpedDags(Target target) {
    vocabulary = new DumpVocabulary(target);
  }

  /**
   * Links the nodes of a stage.
   *
   * @throws InputException if they are not nodes of this target
   */
  public Read read(DumpStage stage, CppChecks backend) {
    DumpDag builder = builder(stage.nodes(), backend);
    Dag dag = stage.pass() == DumpStage.Pass.CANNOT_SELECT ? builder.buildTree() : builder.build();
    Optional<Node> selected =
        dag.nodes().stream().filter(node -> node.instruction() != null).findFirst();
    if (selected.isPresent() && dag.nodes().stream().noneMatch(Selector::needsTable)) {
      throw new InputException(
          "the dump holds "
              + selected.get().title()
              + ", so it is already selected. Give the DAG from before selection.");
    }
    return new Read(dag, builder.notes());
  }

  /** The DAG of some lines, be it selected or not. */
  public Dag link(List<String> nodes, CppChecks backend) {
    return builder(nodes, backend).build();
  }

  private DumpDag builder(List<String> nodes, CppChecks backend) {
    List<DumpLine> lines = nodes.stream().flatMap(line -> DumpLine.parse(line).stream()).toList();
    return new DumpDag(lines, backend, vocabulary);
  }

  /**
   * For an intrinsic that it cannot select, llc prints only the name. This is a call of it in
   * pattern syntax, if the text holds such a line.
   */
  public static Optional<String> unselectableIntrinsic(String text, Target target) {
    Matcher line = INTRINSIC.matcher(text);
    if (!line.find()) {
      return Optional.empty();
    }
    Intrinsic intrinsic = DumpVocabulary.intrinsicNamed(line.group(1), target);
    if (intrinsic == null) {
      throw new InputException("the target's includes declare no intrinsic " + line.group(1) + ".");
    }
    StringJoiner call = new StringJoiner(", ", "(" + intrinsic.name() + " ", ")");
    for (int i = 0; i < intrinsic.def().defs("ParamTypes").size(); i++) {
      call.add((intrinsic.immediates().contains(i) ? "timm" : "?") + ":$a" + i);
    }
    return Optional.of(call.toString());
  }
}
