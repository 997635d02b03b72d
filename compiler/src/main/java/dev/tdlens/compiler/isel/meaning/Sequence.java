package dev.tdlens.compiler.isel.meaning;

import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.machine.Atom;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.Transform;
import dev.tdlens.compiler.record.Def;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A result of several instructions, taken as one. Nothing may be known of a comparison and of the
 * move that reads its flag, and yet all patterns that use the pair must agree on what it computes.
 *
 * @param shape the instructions and their indices and classes, each before its operands; equal for
 *     two results that differ only in their operands
 */
record Sequence(List<Object> shape, List<Instruction> instructions, List<PatternNode> operands) {
  private static final String OPERAND = "_";
  private static final String END = ")";

  /** Null if the result has nothing but copies and moves, or transforms more than a leaf. */
  static @Nullable Sequence of(PatternNode result) {
    Sequence sequence = new Sequence(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    return sequence.add(result) && !sequence.instructions.isEmpty() ? sequence : null;
  }

  private boolean add(PatternNode node) {
    Def def = node.def();
    if (node.symbol() instanceof Instruction instruction) {
      shape.add(instruction.def());
      if (!RegisterMoves.isMove(instruction)) {
        instructions.add(instruction);
      }
      return node.children().stream().allMatch(this::add) && shape.add(END);
    } else if (def != null
        && node.name() == null
        && node.symbol() instanceof Atom
        && !node.is(Atom.Kind.REGISTER)) {
      return shape.add(def);
    }
    boolean transformed = node.symbol() instanceof Transform && node.childCount() == 1;
    PatternNode leaf = transformed ? node.child(0) : node;
    return leaf.childCount() == 0 && shape.add(OPERAND) && operands.add(node);
  }
}
