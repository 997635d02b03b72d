package dev.tdlens.compiler.isel.matcher;

import dev.tdlens.compiler.machine.ComplexPattern;
import dev.tdlens.compiler.machine.NodePredicate;
import dev.tdlens.compiler.machine.SdNode;
import dev.tdlens.compiler.machine.Transform;
import dev.tdlens.compiler.machine.register.Register;
import dev.tdlens.compiler.machine.type.HardwareMode;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.DefNames;
import java.util.List;
import java.util.stream.Collectors;

/** Says what steps do: briefly in the comments of a listing, and in words. */
final class StepText {
  private StepText() {}

  static String comment(Step step, DefNames names) {
    String slot = "#" + step.fills();
    return switch (step.op()) {
      case END -> step.subject() == Op.SCOPE ? "End of Scope" : "End of Switch";
      case RECORD -> slot + " = " + purpose(step);
      case CHECK_SUBTARGET -> step.subject(Step.Requirement.class).code();
      case CHECK_PREDICATE -> "Predicate_" + names.nameOf(step.subject(NodePredicate.class).def());
      case CHECK_INTEGER -> step.subject() instanceof Def intrinsic ? intrinsic.name() : "";
      case CHECK_COMPLEX -> slot + ".. = " + step.subject(ComplexPattern.class).function();
      case EMIT_INTEGER, EMIT_REGISTER -> slot + " = " + emitted(step);
      case TRANSFORM -> slot + " = " + names.nameOf(step.subject(Transform.class).def());
      case CONVERT_TO_TARGET, EMIT_NODE -> slot;
      default -> "";
    };
  }

  private static String purpose(Step step) {
    Step.Purpose purpose = step.subject(Step.Purpose.class);
    return purpose.label()
        + (purpose.counted() ? "" : " (not counted: later slots are off by one)");
  }

  /** The constant or register that a step emits. */
  static String emitted(Step step) {
    if (step.op() == Op.EMIT_REGISTER) {
      return step.subject() instanceof Register register ? register.name() : "zero_reg";
    }
    return step.subject() instanceof Def def ? def.name() : Long.toString(step.number());
  }

  /** A test is put as what must hold, anything else as a command. */
  static String describe(Step step, DefNames names, List<HardwareMode> modes) {
    String node = step.isOnChild() ? "operand " + step.child() : "the node";
    return switch (step.op()) {
      case SCOPE -> "try alternative " + (step.number() + 1);
      case SWITCH_OPCODE, SWITCH_TYPE -> describe(step.subject(Step.class), names, modes);
      case END ->
          step.subject() == Op.SCOPE
              ? "no alternative is left"
              : "no case has the node's " + (step.subject() == Op.SWITCH_TYPE ? "type" : "opcode");
      case RECORD -> "record " + node + " as " + comment(step, names);
      case RECORD_MEMORY -> "keep the node's memory operand";
      case CAPTURE_GLUE -> "keep the node's glue input";
      case MOVE_CHILD -> "go to operand " + step.number();
      case MOVE_SIBLING -> "go to the parent's operand " + step.number();
      case MOVE_PARENT -> "go back to the parent";
      case CHECK_SAME -> node + " must be the value in #" + step.number();
      case CHECK_SUBTARGET -> "the subtarget must satisfy " + comment(step, names);
      case CHECK_PREDICATE ->
          "the node must satisfy " + names.nameOf(step.subject(NodePredicate.class).def());
      case CHECK_OPCODE -> "the opcode must be " + step.subject(SdNode.class).enumerator();
      case CHECK_TYPE ->
          (step.number() == 0 ? node : "result " + step.number())
              + " must have type "
              + typeOf(step, modes);
      case CHECK_INTEGER ->
          node + " must be " + (step.subject() == null ? "the constant " : "") + emitted(step);
      case CHECK_CONDITION -> node + " must be " + step.subject(Def.class).name();
      case CHECK_TYPE_OPERAND -> "the node must name the type " + typeOf(step, modes);
      case CHECK_AND_MASK -> "the node must be an and with " + step.number();
      case CHECK_OR_MASK -> "the node must be an or with " + step.number();
      case CHECK_ALL_ONES -> "the node must be a vector of all ones";
      case CHECK_ALL_ZEROS -> "the node must be a vector of zeros";
      case CHECK_FOLDABLE -> "the node must be foldable: used once, and closing no cycle";
      case CHECK_COMPLEX ->
          step.subject(ComplexPattern.class).function() + " must accept #" + step.number();
      case EMIT_INTEGER, EMIT_REGISTER -> "make " + comment(step, names);
      case CONVERT_TO_TARGET -> "make #" + step.fills() + " an immediate from #" + step.number();
      case MERGE_CHAINS -> "the chains of " + slots(step.slots()) + " must merge";
      case COPY_TO_REGISTER -> "copy #" + step.number() + " to " + step.subject();
      case TRANSFORM -> "make " + comment(step, names) + " of #" + step.number();
      case EMIT_NODE -> "build " + instruction(step);
      case MORPH_NODE -> "turn the matched node into " + instruction(step);
      case COMPLETE ->
          "replace the matched node" + (step.slots().isEmpty() ? "" : " by " + slots(step.slots()));
    };
  }

  private static String typeOf(Step step, List<HardwareMode> modes) {
    return step.typeByMode().describe(modes);
  }

  private static String instruction(Step step) {
    return (step.subject(Step.Shape.class).instruction().name() + " " + slots(step.slots()))
        .strip();
  }

  static String slots(List<Integer> slots) {
    return slots.stream().map(slot -> "#" + slot).collect(Collectors.joining(", "));
  }
}
