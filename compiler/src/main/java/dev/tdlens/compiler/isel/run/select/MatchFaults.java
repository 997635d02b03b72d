package dev.tdlens.compiler.isel.run.select;

import dev.tdlens.compiler.dag.Edge;
import dev.tdlens.compiler.dag.Node;
import dev.tdlens.compiler.isel.matcher.EntrySteps;
import dev.tdlens.compiler.isel.matcher.OperandShift;
import dev.tdlens.compiler.isel.matcher.Step;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternSet;
import dev.tdlens.compiler.isel.run.select.Fault.Kind;
import dev.tdlens.compiler.machine.NodeProperty;
import java.util.ArrayList;
import java.util.List;

/** The harm that one match did, which can be told only by what the match knew. */
final class MatchFaults {
  private final PatternEntry entry;
  private final PatternSet patterns;
  private final List<Fault> faults = new ArrayList<>();

  MatchFaults(PatternEntry entry, PatternSet patterns) {
    this.entry = entry;
    this.patterns = patterns;
  }

  List<Fault> of(Replacement done) {
    for (Edge result : done.lost()) {
      report(
          Kind.LOST_RESULT,
          result + " is in use, but nothing in the pattern's result replaces it.");
    }
    if (entry.source().treeHas(NodeProperty.OUT_GLUE)) {
      OperandShift.of(entry, patterns).forEach(this::reportShift);
      List<Step> records =
          EntrySteps.untyped(entry, patterns).stream().filter(Step.Save.class::isInstance).toList();
      for (int slot = 0; slot < records.size(); slot++) {
        if (records.get(slot) instanceof Step.Save save && !save.counted()) {
          checkGlueUsers(done.slots().get(slot).node());
        }
      }
    }
    return faults;
  }

  private void reportShift(OperandShift shift) {
    report(
        Kind.SHIFTED_OPERANDS,
        "%s should get (%s) but gets (%s): the slot of an inner node with a glue result is not counted."
            .formatted(
                shift.instruction().name(),
                String.join(", ", shift.intended()),
                String.join(", ", shift.actual())));
  }

  private void checkGlueUsers(Node inner) {
    List<Node> users = inner.gluedUsers();
    if (!users.isEmpty()) {
      report(
          Kind.DANGLING_GLUE,
          "%s still takes its glue from %s, which was folded: only a root's glue is rewired."
              .formatted(Wording.names(users), Wording.name(inner)));
    }
  }

  private void report(Kind kind, String message) {
    faults.add(new Fault(kind, message, entry.span()));
  }
}
