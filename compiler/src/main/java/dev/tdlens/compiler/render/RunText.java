package dev.tdlens.compiler.render;

import dev.tdlens.compiler.dag.Assumptions.Assumption;
import dev.tdlens.compiler.dag.Node;
import dev.tdlens.compiler.dag.Stage;
import dev.tdlens.compiler.isel.matcher.BuildStep;
import dev.tdlens.compiler.isel.matcher.CheckStep;
import dev.tdlens.compiler.isel.matcher.Row;
import dev.tdlens.compiler.isel.matcher.Step;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.isel.run.Headline;
import dev.tdlens.compiler.isel.run.Run;
import dev.tdlens.compiler.isel.run.emit.MachineBlock;
import dev.tdlens.compiler.isel.run.emit.TwoAddress;
import dev.tdlens.compiler.isel.run.select.Fault;
import dev.tdlens.compiler.isel.run.select.Match;
import dev.tdlens.compiler.machine.Instruction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A sample run as text: each stage, what it did and why, and what it leaves. */
public final class RunText {
  /** How many of one node's first checks, and of its last, are shown unless all are asked for. */
  private static final int FIRST_SHOWN = 4;

  private static final int LAST_SHOWN = 10;

  private final Places places;
  private final boolean allSteps;
  private final Map<Integer, String> inlineNodes = new HashMap<>();
  private final StringBuilder out = new StringBuilder();

  private RunText(Places places, boolean allSteps) {
    this.places = places;
    this.allSteps = allSteps;
  }

  /** The run, with the checks that the table made. */
  public static String of(Run run, Places places) {
    return new RunText(places, false).write(run);
  }

  /** The run, with every row of the table that ran. */
  public static String withAllSteps(Run run, Places places) {
    return new RunText(places, true).write(run);
  }

  private String write(Run run) {
    for (Node node : run.selection().before().nodes()) {
      if (node.isInline()) {
        inlineNodes.put(node.id(), node.result(0).toString());
      }
    }
    heading(run.features().isEmpty() ? "Input" : "Input, with " + String.join(",", run.features()));
    code(run.input().dump());
    run.notes().forEach(note -> line(1, "Note: " + places.after(note.description(), note.span())));
    List<Stage> busy =
        run.preparation().stream()
            .filter(stage -> !stage.changes().isEmpty() || stage.stop() != null)
            .toList();
    busy.forEach(this::prepare);
    if (busy.isEmpty()) {
      heading(
          "Combine and legalize: " + (run.preparation().isEmpty() ? "already done" : "no change"));
    }
    heading("Select");
    run.selection().matches().forEach(this::match);
    line(1, "Selected DAG:");
    code(run.selection().after().dump());
    machineCode(run);
    heading("Verify");
    if (run.faults().isEmpty()) {
      line(1, "No faults.");
    }
    for (Fault fault : run.faults()) {
      line(1, places.after(fault.kind().code() + ": " + fault.message(), fault.span()));
    }
    if (!run.assumptions().isEmpty()) {
      heading("Assumptions (change one with --assume NAME=true|false)");
    }
    for (Assumption made : run.assumptions()) {
      line(1, made.name() + "=" + made.value() + "    " + made.reason());
    }
    heading("Result: " + result(run));
    return out.toString();
  }

  private String result(Run run) {
    Headline headline = run.headline();
    String code = run.opcodes().isEmpty() ? "no instruction" : String.join(", ", run.opcodes());
    int count = run.faults().size();
    String faults = count == 0 ? "" : count == 1 ? "; 1 fault" : "; " + count + " faults";
    return switch (headline.kind()) {
      case SELECTED -> run.emitted() == null ? headline.title() : code + faults;
      case UNSELECTED -> "the table cannot select this DAG" + faults + ". " + headline.reason();
      case STOPPED ->
          "the model stopped. %s On the DAG as it stands, the table %s"
              .formatted(
                  headline.reason(),
                  run.emitted() == null ? "has no match" : "gives " + code + faults);
      case WINS, LOSES, REWRITTEN, MISMATCH -> {
        PatternEntry winner = headline.winner();
        String title =
            places.after(headline.title(), winner == null ? null : Places.spanOf(winner));
        yield (title + ". " + headline.reason()).strip()
            + (run.emitted() == null ? "" : " The run gives " + code + faults + ".");
      }
    };
  }

  private void prepare(Stage stage) {
    heading(stage.name());
    stage.changes().forEach(change -> line(1, places.after(change.description(), change.span())));
    if (stage.changedDag()) {
      code(stage.after().dump());
    }
    if (stage.stop() != null) {
      line(1, "The model stops here: " + stage.stop());
      line(1, "What follows is the table on the DAG as it stands, which llc may never see.");
    }
  }

  private void match(Match match) {
    line(1, match.node());
    steps(match).forEach(step -> line(2, step));
    line(
        2,
        match
            .entry()
            .map(entry -> "Winner: " + places.of(entry))
            .orElse(match.byCpp() ? "Selected by the backend's C++." : "No pattern matches."));
    match.effects().forEach(effect -> line(2, effect));
    for (Match.NearMiss miss : match.nearest()) {
      line(2, "Near: " + places.of(miss.entry()));
      line(3, "fails at " + miss.check().offset() + ": " + miss.describe());
    }
  }

  private List<String> steps(Match match) {
    List<String> steps = new ArrayList<>();
    for (Match.Visit visit : match.visits()) {
      Step step = visit.row().step();
      boolean check =
          step instanceof CheckStep || step instanceof Step.TakeApart || step instanceof Step.Case;
      boolean exhausted = step instanceof Step.End && match.visits().size() > 1;
      if (allSteps || check || step instanceof BuildStep.Final || (!visit.passed() && !exhausted)) {
        String verdict = visit.passed() ? (check ? "yes" : "") : "no";
        String meaning = visit.row().meaning().replaceFirst("^operand \\d+ must", "the node must");
        String node = inlineNodes.getOrDefault(visit.nodeId(), "t" + visit.nodeId());
        steps.add(
            "%7d  %-3s  %s: %s%s"
                .formatted(
                    visit.row().offset(),
                    verdict,
                    node,
                    meaning,
                    visit.passed() ? "" : ruledOut(visit.row())));
      }
    }
    int hidden = steps.size() - FIRST_SHOWN - LAST_SHOWN;
    if (!allSteps && hidden > 1) {
      steps.subList(FIRST_SHOWN, FIRST_SHOWN + hidden).clear();
      steps.add(FIRST_SHOWN, "    ...  " + hidden + " more checks; --all-steps shows them");
    }
    return steps;
  }

  /** What a failed check has cost. */
  private static String ruledOut(Row check) {
    List<Row> ends = check.ends();
    if (ends.isEmpty()) {
      return "";
    }
    PatternNode result = ends.get(0).entry().orElseThrow().result();
    String first = result.symbol() instanceof Instruction built ? built.name() : result.toString();
    return " (rules out "
        + first
        + (ends.size() == 1 ? "" : " and " + (ends.size() - 1) + " more")
        + ")";
  }

  private void machineCode(Run run) {
    MachineBlock emitted = run.emitted();
    TwoAddress.Result twoAddress = run.twoAddress();
    if (emitted == null || twoAddress == null) {
      return;
    }
    heading("Emit");
    code(emitted.lines());
    heading("Two-address" + (twoAddress.changes().isEmpty() ? ": no change" : ""));
    if (!twoAddress.changes().isEmpty()) {
      twoAddress.changes().forEach(change -> line(1, change));
      code(twoAddress.block().lines());
    }
  }

  private void heading(String title) {
    out.append(out.isEmpty() ? "" : "\n");
    line(0, "== " + title);
  }

  private void code(List<String> lines) {
    lines.forEach(each -> line(1, "| " + each));
  }

  private void line(int depth, String text) {
    out.append("  ".repeat(depth)).append(text).append('\n');
  }
}
