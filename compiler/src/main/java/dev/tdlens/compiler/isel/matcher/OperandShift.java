package dev.tdlens.compiler.isel.matcher;

import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternSet;
import dev.tdlens.compiler.machine.ComplexPattern;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.NodeProperty;
import java.util.ArrayList;
import java.util.List;

/**
 * An instruction that gets other operands than its pattern gives it, because the matcher records an
 * inner node with a glue result in a slot that {@code llvm-tblgen} did not count.
 *
 * @param intended what the pattern passes, default operands included
 * @param actual what the compiled selector passes
 */
public record OperandShift(Instruction instruction, List<String> intended, List<String> actual) {
  /** The instructions of an entry's result whose operands are wrong, innermost first. */
  public static List<OperandShift> of(PatternEntry entry, PatternSet patterns) {
    List<OperandShift> shifts = new ArrayList<>();
    List<String> counted = new ArrayList<>();
    List<String> recorded = new ArrayList<>();
    for (Step step : EntrySteps.untyped(entry, patterns)) {
      if (step instanceof BuildStep.Machine node) {
        List<String> intended = node.slots().stream().map(slot -> read(counted, slot)).toList();
        List<String> actual = node.slots().stream().map(slot -> read(recorded, slot)).toList();
        if (!intended.equals(actual)) {
          shifts.add(new OperandShift(node.shape().instruction(), intended, actual));
        }
      }
      if (!(step instanceof Step.Save save) || save.counted()) {
        counted.addAll(fillings(step, counted));
      }
      recorded.addAll(fillings(step, recorded));
    }
    return shifts;
  }

  private static String read(List<String> slots, int slot) {
    return slot < slots.size() ? slots.get(slot) : "nothing";
  }

  /** What a step puts in the next slots. */
  private static List<String> fillings(Step step, List<String> slots) {
    if (step instanceof Step.Save save) {
      // The table's label names the bare operator, such as 'ld' for any load.
      return List.of(save.label().endsWith(" chained node") ? "a chained node" : save.label());
    } else if (step instanceof BuildStep.EmitInteger integer) {
      return List.of(StepText.emitted(integer));
    } else if (step instanceof BuildStep.EmitRegister register) {
      return List.of(StepText.emitted(register));
    } else if (step instanceof BuildStep.ConvertToTarget conversion) {
      return List.of(read(slots, conversion.slot()));
    } else if (step instanceof BuildStep.ApplyTransform call) {
      return List.of(call.transform().name() + "(" + read(slots, call.slot()) + ")");
    } else if (step instanceof Step.TakeApart call) {
      ComplexPattern complex = call.pattern();
      int count = complex.operandCount() + (complex.has(NodeProperty.HAS_CHAIN) ? 1 : 0);
      return parts(complex.name() + "(" + read(slots, call.slot()) + ")", count);
    }
    return step instanceof BuildStep.EmitNode node
        ? parts(node.shape().instruction().name(), node.shape().types().size())
        : List.of();
  }

  private static List<String> parts(String whole, int count) {
    List<String> parts = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      parts.add(count == 1 ? whole : whole + "." + i);
    }
    return parts;
  }
}
