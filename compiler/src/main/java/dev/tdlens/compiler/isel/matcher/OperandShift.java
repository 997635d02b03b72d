package dev.tdlens.compiler.isel.matcher;

import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternSet;
import dev.tdlens.compiler.machine.ComplexPattern;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.NodeProperty;
import dev.tdlens.compiler.machine.Transform;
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
      if (step.subject() instanceof Step.Shape shape) {
        List<String> intended = step.slots().stream().map(slot -> read(counted, slot)).toList();
        List<String> actual = step.slots().stream().map(slot -> read(recorded, slot)).toList();
        if (!intended.equals(actual)) {
          shifts.add(new OperandShift(shape.instruction(), intended, actual));
        }
      }
      if (!(step.subject() instanceof Step.Purpose purpose) || purpose.counted()) {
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
    return switch (step.op()) {
      case RECORD -> List.of(step.subject(Step.Purpose.class).label());
      case EMIT_INTEGER, EMIT_REGISTER -> List.of(StepText.emitted(step));
      case CONVERT_TO_TARGET -> List.of(read(slots, step.index()));
      case TRANSFORM ->
          List.of(step.subject(Transform.class).name() + "(" + read(slots, step.index()) + ")");
      case CHECK_COMPLEX -> {
        ComplexPattern complex = step.subject(ComplexPattern.class);
        int count = complex.operandCount() + (complex.has(NodeProperty.HAS_CHAIN) ? 1 : 0);
        yield parts(complex.name() + "(" + read(slots, step.index()) + ")", count);
      }
      case EMIT_NODE -> {
        Step.Shape shape = step.subject(Step.Shape.class);
        yield parts(shape.instruction().name(), shape.types().size());
      }
      default -> List.of();
    };
  }

  private static List<String> parts(String whole, int count) {
    List<String> parts = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      parts.add(count == 1 ? whole : whole + "." + i);
    }
    return parts;
  }
}
