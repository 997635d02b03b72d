package dev.tdlens.compiler.render;

import dev.tdlens.compiler.dag.Dag;
import dev.tdlens.compiler.dag.Edge;
import dev.tdlens.compiler.dag.Node;
import dev.tdlens.compiler.dag.Stage;
import dev.tdlens.compiler.isel.run.Run;

/**
 * Draws DAGs in Graphviz's language, as LLVM does: users below their operands, chains dashed and
 * blue, glue bold and red. Nodes and edges carry an {@code id} or {@code class} for style sheets.
 */
public final class DagDot {
  private static final String HEAD =
      "digraph dag {\n  rankdir=BT;\n  node [shape=box, style=rounded, fontname=monospace];\n";

  private DagDot() {}

  public static String of(Dag dag) {
    StringBuilder out = new StringBuilder(HEAD);
    draw(dag, "", out);
    return out.append("}\n").toString();
  }

  /** One graph with the input, the DAG after each pass that changed it, and the selected DAG. */
  public static String of(Run run) {
    StringBuilder out = new StringBuilder(HEAD);
    cluster("Input", run.input(), 0, out);
    int number = 1;
    for (Stage stage : run.preparation()) {
      if (stage.changedDag()) {
        cluster(stage.name(), stage.after(), number++, out);
      }
    }
    cluster("Select", run.selection().after(), number, out);
    return out.append("}\n").toString();
  }

  private static void cluster(String title, Dag dag, int number, StringBuilder out) {
    out.append("  subgraph cluster_" + number + " {\n  label=" + quoted(title) + ";\n");
    draw(dag, "s" + number + "_", out);
    out.append("  }\n");
  }

  private static void draw(Dag dag, String prefix, StringBuilder out) {
    for (Node node : dag.topological()) {
      String name = prefix + node.name();
      String label =
          node.title() + node.detail().suffix() + "\n" + node.name() + ": " + node.typeList();
      String look = node.instruction() == null ? "" : ", class=instruction, penwidth=2";
      out.append("  %s [id=%s, label=%s%s];\n".formatted(name, name, quoted(label), look));
      for (int i = 0; i < node.operands().size(); i++) {
        Edge operand = node.operands().get(i);
        String result = operand.result() == 0 ? "" : ", headlabel=\":" + operand.result() + "\"";
        out.append(
            "  %s -> %s [label=%d%s%s];\n"
                .formatted(name, prefix + operand.node().name(), i, result, styleOf(operand)));
      }
    }
  }

  private static String styleOf(Edge edge) {
    if (edge.isChain()) {
      return ", class=chain, style=dashed, color=blue";
    }
    return edge.isGlue() ? ", class=glue, style=bold, color=red" : "";
  }

  private static String quoted(String text) {
    String escaped = text.replace("\\", "\\\\").replace("\"", "\\\"").replace("&", "&amp;");
    return "\"" + escaped.replace("\n", "\\n") + "\"";
  }
}
