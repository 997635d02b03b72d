package dev.tdlens.compiler.isel.pattern.read;

import dev.tdlens.compiler.isel.pattern.infer.Compilation;
import dev.tdlens.compiler.isel.pattern.infer.DraftNode;
import dev.tdlens.compiler.isel.pattern.infer.Forest;
import dev.tdlens.compiler.isel.pattern.infer.Inference;
import dev.tdlens.compiler.isel.pattern.infer.NodePool;
import dev.tdlens.compiler.isel.pattern.infer.Repairs;
import dev.tdlens.compiler.isel.pattern.tree.FragmentUse;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.isel.pattern.tree.Symbols;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.Target;
import dev.tdlens.compiler.machine.Transform;
import dev.tdlens.compiler.machine.fault.Rejection;
import dev.tdlens.compiler.machine.type.HardwareMode;
import dev.tdlens.compiler.record.DagValue;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.Records;
import dev.tdlens.compiler.release.PatternTrait;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The typed trees of operands' {@code DefaultOps}, kept across edits. Any thread may use them. */
public final class DefaultOperands {
  private final FragmentLibrary fragments;
  private final Map<Def, List<PatternNode>> trees = new ConcurrentHashMap<>();

  DefaultOperands(FragmentLibrary fragments) {
    this.fragments = fragments;
  }

  void carry(Records records, DefaultOperands next) {
    FragmentLibrary.carry(trees, records, next.trees);
  }

  /** May reject the operand. */
  public List<PatternNode> of(Def operand, Target target) {
    List<PatternNode> known = trees.get(operand);
    if (known == null) {
      known =
          Compilation.run(
              target, fragments, operand, FragmentUse.Stage.PATTERNS, DefaultOperands::read);
      trees.put(operand, known);
    }
    return known;
  }

  private static List<PatternNode> read(Compilation work) {
    DagValue defaults = work.def.dag("DefaultOps");
    NodePool pool = NodePool.small(work.target.types());
    List<PatternNode> read = new ArrayList<>();
    for (int i = 0; i < defaults.size(); i++) {
      DraftNode tree = TreeReader.ofResults(work).readArgument(defaults, i);
      new Inference(work, Inference.Mode.PATTERN).settle(tree);
      DraftNode open = Forest.firstAmbiguous(tree);
      if (open != null) {
        throw Repairs.ambiguous(open, work);
      }
      PatternNode finished = pool.freeze(tree);
      boolean byMode = work.target.release().has(PatternTrait.MODES_IN_TABLE);
      read.add(byMode ? finished : pool.inMode(finished, HardwareMode.DEFAULT));
    }
    return List.copyOf(read);
  }

  /** Rejects an operand whose default the matcher cannot emit. */
  void requireEmittable(Def operand, Target target) {
    for (PatternNode tree : of(operand, target)) {
      requireEmittable(tree, operand);
    }
  }

  private static void requireEmittable(PatternNode node, Def operand) {
    boolean made = node.symbol() instanceof Instruction || node.symbol() instanceof Transform;
    if (node.name() != null || !(made || Symbols.isConstantOperand(node.symbol()))) {
      String message = "A default must be a constant, a register or an instruction, with no name.";
      throw new Rejection(operand, "bad-operand", message, node.span());
    }
    boolean typed = node.typeCount() > 0 && node.typeSet(0).isPossible();
    if (!typed && !(node.symbol() instanceof Transform)) {
      String message = "This default has no type. Give it one with a cast.";
      throw new Rejection(operand, "bad-operand", message, node.span());
    }
    node.children().forEach(child -> requireEmittable(child, operand));
  }
}
