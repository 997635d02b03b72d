package dev.tdlens.compiler.isel.matcher;

import dev.tdlens.compiler.machine.type.HardwareMode;
import dev.tdlens.compiler.record.DefNames;
import java.util.List;
import java.util.stream.Collectors;

/** Says what steps do: briefly in the comments of a listing, and in words. */
final class StepText {
  private StepText() {}

  static String comment(Step step, DefNames names) {
    if (step instanceof Step.Filling filling) {
      return "#" + filling.fills() + content(filling, names);
    } else if (step instanceof Step.End end) {
      return end.choice() == Step.Choice.SCOPE ? "End of Scope" : "End of Switch";
    } else if (step instanceof CheckStep.Requirement needs) {
      return needs.code();
    } else if (step instanceof CheckStep.Satisfies test) {
      return "Predicate_" + names.nameOf(test.predicate().def());
    }
    return step instanceof CheckStep.IsInteger test && test.intrinsic() != null
        ? test.intrinsic().name()
        : "";
  }

  /** What follows the number of the slot that a step fills. */
  private static String content(Step.Filling step, DefNames names) {
    if (step instanceof Step.Save save) {
      return " = "
          + save.label()
          + (save.counted() ? "" : " (not counted: later slots are off by one)");
    } else if (step instanceof Step.TakeApart call) {
      return ".. = " + call.pattern().function();
    } else if (step instanceof BuildStep.EmitInteger integer) {
      return " = " + emitted(integer);
    } else if (step instanceof BuildStep.EmitRegister register) {
      return " = " + emitted(register);
    }
    return step instanceof BuildStep.ApplyTransform call
        ? " = " + names.nameOf(call.transform().def())
        : "";
  }

  static String emitted(BuildStep.EmitInteger step) {
    return step.enumerator() == null ? Long.toString(step.value()) : step.enumerator().name();
  }

  static String emitted(BuildStep.EmitRegister step) {
    return step.register() == null ? "zero_reg" : step.register().name();
  }

  /** A test is put as what must hold, anything else as a command. */
  static String describe(Step step, DefNames names, List<HardwareMode> modes) {
    if (step instanceof CheckStep test) {
      return demand(test, names, modes);
    } else if (step instanceof BuildStep build) {
      return command(build, names);
    } else if (step instanceof Step.Alternative alternative) {
      return "try alternative " + (alternative.place() + 1);
    } else if (step instanceof Step.Case selected) {
      return demand(selected.test(), names, modes);
    } else if (step instanceof Step.End end) {
      return switch (end.choice()) {
        case SCOPE -> "no alternative is left";
        case OPCODE -> "no case has the node's opcode";
        case TYPE -> "no case has the node's type";
      };
    } else if (step instanceof Step.Save) {
      return "record " + subject(step) + " as " + comment(step, names);
    } else if (step instanceof Step.Capture) {
      return "keep the node's " + (step == Step.Capture.MEMORY ? "memory operand" : "glue input");
    } else if (step instanceof Step.Move move) {
      return switch (move.direction()) {
        case CHILD -> "go to operand " + move.operand();
        case SIBLING -> "go to the parent's operand " + move.operand();
        case PARENT -> "go back to the parent";
      };
    } else if (step instanceof Step.TakeApart call) {
      return call.pattern().function() + " must accept #" + call.slot();
    }
    return "the chains of " + slots(((Step.MergeChains) step).slots()) + " must merge";
  }

  private static String demand(CheckStep step, DefNames names, List<HardwareMode> modes) {
    String node = subject(step);
    if (step instanceof CheckStep.Same test) {
      return node + " must be the value in #" + test.slot();
    } else if (step instanceof CheckStep.Requirement needs) {
      return "the subtarget must satisfy " + needs.code();
    } else if (step instanceof CheckStep.Satisfies test) {
      return "the node must satisfy " + names.nameOf(test.predicate().def());
    } else if (step instanceof CheckStep.HasOpcode test) {
      return "the opcode must be " + test.operator().enumerator();
    } else if (step instanceof CheckStep.HasType test) {
      return (test.result() == 0 ? node : "result " + test.result())
          + " must have type "
          + test.type().describe(modes);
    } else if (step instanceof CheckStep.IsInteger test) {
      return node
          + " must be "
          + (test.intrinsic() == null ? "the constant " + test.value() : test.intrinsic().name());
    } else if (step instanceof CheckStep.IsCondition test) {
      return node + " must be " + test.code().name();
    } else if (step instanceof CheckStep.NamesType test) {
      return "the node must name the type " + test.type().describe(modes);
    } else if (step instanceof CheckStep.IsMasked test) {
      return "the node must be an " + (test.and() ? "and" : "or") + " with " + test.mask();
    } else if (step instanceof CheckStep.Foldable) {
      return "the node must be foldable: used once, and closing no cycle";
    }
    return "the node must be a vector of "
        + (step instanceof CheckStep.AllOnes ? "all ones" : "zeros");
  }

  private static String command(BuildStep step, DefNames names) {
    if (step instanceof BuildStep.Machine node) {
      String instruction = (node.shape().instruction().name() + " " + slots(node.slots())).strip();
      return (node instanceof BuildStep.MorphNode ? "turn the matched node into " : "build ")
          + instruction;
    } else if (step instanceof BuildStep.ConvertToTarget conversion) {
      return "make #" + conversion.fills() + " an immediate from #" + conversion.slot();
    } else if (step instanceof BuildStep.CopyToRegister copy) {
      return "copy #" + copy.slot() + " to " + copy.register();
    } else if (step instanceof BuildStep.ApplyTransform call) {
      return "make " + comment(step, names) + " of #" + call.slot();
    } else if (step instanceof BuildStep.Complete end) {
      return "replace the matched node"
          + (end.slots().isEmpty() ? "" : " by " + slots(end.slots()));
    }
    return "make " + comment(step, names);
  }

  private static String subject(Step step) {
    return step.isOnChild() ? "operand " + step.child() : "the node";
  }

  static String slots(List<Integer> slots) {
    return slots.stream().map(slot -> "#" + slot).collect(Collectors.joining(", "));
  }
}
