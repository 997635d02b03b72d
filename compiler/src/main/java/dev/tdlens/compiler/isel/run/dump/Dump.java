package dev.tdlens.compiler.isel.run.dump;

import java.util.List;
import java.util.Optional;

/**
 * The DAGs in the output of {@code llc}. It prints each function in turn, each of its basic blocks
 * in turn, and each block once after every pass. A piece cut from such a log has the same form,
 * with empty names where the headings are missing.
 */
public record Dump(List<Function> functions) {
  /** One function, with its blocks in the order in which they were selected. */
  public record Function(String name, List<Block> blocks) {}

  /**
   * One basic block on its way through the passes.
   *
   * @param label its number in machine code, as in {@code %bb.2}
   * @param name its name in the IR, which may be empty
   */
  public record Block(String label, String name, List<DumpStage> stages) {}

  /** Splits a text. The nodes of a stage are read only when its DAG is asked for. */
  public static Dump read(String text) {
    return new DumpReader().read(text);
  }

  /** Every stage, in the order of the text. */
  public List<DumpStage> stages() {
    return functions.stream()
        .flatMap(function -> function.blocks.stream())
        .flatMap(block -> block.stages.stream())
        .toList();
  }

  /**
   * The stage under "Cannot select", else the first that is ready for selection, else the first.
   */
  public Optional<DumpStage> mostTelling() {
    return first(DumpStage.Pass.CANNOT_SELECT)
        .or(() -> first(DumpStage.Pass.OPTIMIZED_LEGALIZED))
        .or(() -> stages().stream().findFirst());
  }

  private Optional<DumpStage> first(DumpStage.Pass pass) {
    return stages().stream().filter(stage -> stage.pass() == pass).findFirst();
  }
}
