package dev.tdlens.compiler.isel.run;

import dev.tdlens.compiler.dag.Assumptions.Assumption;
import dev.tdlens.compiler.dag.Dag;
import dev.tdlens.compiler.dag.Stage;
import dev.tdlens.compiler.isel.run.emit.MachineBlock;
import dev.tdlens.compiler.isel.run.emit.MachineInstruction;
import dev.tdlens.compiler.isel.run.emit.TwoAddress;
import dev.tdlens.compiler.isel.run.select.DagSelection;
import dev.tdlens.compiler.isel.run.select.Fault;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Everything that happened to one DAG.
 *
 * @param preparation the passes that combine and legalize; none if the DAG was already legal
 * @param emitted the machine code as selected; null, like the next, if a node stayed unselected
 * @param notes remarks on the input, and where the backend's C++ may act first
 */
public record Run(
    Headline headline,
    List<String> features,
    List<Stage> preparation,
    DagSelection selection,
    @Nullable MachineBlock emitted,
    TwoAddress.@Nullable Result twoAddress,
    List<Fault> faults,
    List<Assumption> assumptions,
    List<Stage.Change> notes) {

  public Dag input() {
    return preparation.isEmpty() ? selection.before() : preparation.get(0).before();
  }

  /** The opcodes as selected, operands before their users, without plain copies. */
  public List<String> opcodes() {
    return opcodesOf(emitted);
  }

  static List<String> opcodesOf(@Nullable MachineBlock emitted) {
    return emitted == null
        ? List.of()
        : emitted.instructions().stream()
            .filter(instruction -> !instruction.isCopy())
            .map(MachineInstruction::opcode)
            .toList();
  }
}
