package dev.tdlens.compiler.isel.replay;

import dev.tdlens.compiler.dag.Edge;
import dev.tdlens.compiler.dag.Node;
import dev.tdlens.compiler.isel.matcher.BuildStep;
import dev.tdlens.compiler.isel.matcher.Row;
import dev.tdlens.compiler.isel.matcher.Step;
import dev.tdlens.compiler.isel.run.select.AssumptionNames;
import dev.tdlens.compiler.isel.run.select.CppChecks;
import dev.tdlens.compiler.machine.Transform;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.machine.register.Register;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.StableNames;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Works out what a winning entry builds, without building it. */
final class OutcomeBuilder {
  private final Node root;
  private final CppChecks backend;
  private final List<Outcome> slots = new ArrayList<>();

  /** For each slot, the value of the DAG that it holds unchanged, if any. */
  private final List<@Nullable Edge> values = new ArrayList<>();

  /** The copies to physical registers that the next instruction reads. */
  private final List<Outcome> copies = new ArrayList<>();

  private Outcome last = Outcome.constant("nothing");

  private OutcomeBuilder(Node root, CppChecks backend) {
    this.root = root;
    this.backend = backend;
  }

  /** What replaces the node's results. One instruction stands for all of them. */
  static List<Outcome> of(Node root, Row winner, List<Edge> recorded, CppChecks backend) {
    OutcomeBuilder builder = new OutcomeBuilder(root, backend);
    for (Row row : winner.path()) {
      if (row.step() instanceof Step.Filling || row.step() instanceof BuildStep.CopyToRegister) {
        builder.fill(row.step(), recorded);
      }
    }
    if (winner.step() instanceof BuildStep.MorphNode last) {
      return List.of(builder.instruction(last));
    }
    List<Integer> results = ((BuildStep.Complete) winner.step()).slots();
    // A result with only a chain is the instruction that was built last.
    return results.isEmpty()
        ? List.of(builder.last)
        : results.stream().map(builder.slots::get).toList();
  }

  private void fill(Step step, List<Edge> recorded) {
    if (step instanceof Step.Save) {
      Edge value = recorded.get(slots.size());
      add(value.opcode() == Isd.TARGET_CONSTANT ? immediate(value) : valueOf(value), value);
    } else if (step instanceof Step.TakeApart call) {
      for (int i = 0; i < call.slotCount(); i++) {
        String name = call.pattern().function() + "." + i;
        add(new Outcome(Outcome.Kind.COMPUTED, name, List.of(slots.get(call.slot()))), null);
      }
    } else if (step instanceof BuildStep.EmitInteger number) {
      Def enumerator = number.enumerator();
      add(Outcome.constant(enumerator != null ? enumerator.name() : number.value()), null);
    } else if (step instanceof BuildStep.EmitRegister operand) {
      Register register = operand.register();
      add(Outcome.constant(register == null ? "zero_reg" : register.name()), null);
    } else if (step instanceof BuildStep.ConvertToTarget conversion) {
      Edge value = values.get(conversion.slot());
      boolean converts =
          value != null && (value.opcode() == Isd.CONSTANT || value.opcode() == Isd.CONSTANT_FP);
      add(value != null && converts ? immediate(value) : slots.get(conversion.slot()), value);
    } else if (step instanceof BuildStep.ApplyTransform call) {
      add(transformed(call), null);
    } else if (step instanceof BuildStep.CopyToRegister copy) {
      String name = "COPY to " + copy.register().name();
      copies.add(new Outcome(Outcome.Kind.INSTRUCTION, name, List.of(slots.get(copy.slot()))));
    } else if (step instanceof BuildStep.EmitNode node) {
      last = instruction(node);
      for (int i = 0; i < node.shape().types().size(); i++) {
        add(i == 0 ? last : new Outcome(last.kind(), last.text() + ":" + i, last.operands()), null);
      }
    }
  }

  private void add(Outcome outcome, @Nullable Edge value) {
    slots.add(outcome);
    values.add(value);
  }

  private Outcome valueOf(Edge value) {
    return new Outcome(Outcome.Kind.VALUE, OperandPaths.to(value, root), List.of());
  }

  private static Outcome immediate(Edge constant) {
    return Outcome.constant(
        constant.integer().isPresent() ? constant.integer().getAsLong() : constant);
  }

  private Outcome transformed(BuildStep.ApplyTransform call) {
    Transform transform = call.transform();
    List<Outcome> operands = new ArrayList<>(List.of(slots.get(call.slot())));
    Edge input = values.get(call.slot());
    if (input != null) {
      backend
          .subtarget()
          .transform(transform.def(), input)
          .ifPresent(made -> operands.add(Outcome.constant(made.value())));
    }
    String name = "transform#" + AssumptionNames.checksum(transform.code());
    return new Outcome(Outcome.Kind.COMPUTED, name, operands);
  }

  private Outcome instruction(BuildStep.Machine step) {
    List<Outcome> operands = new ArrayList<>();
    step.slots().forEach(slot -> operands.add(slots.get(slot)));
    operands.addAll(copies);
    copies.clear();
    String name = new StableNames().nameOf(step.shape().instruction().def());
    return new Outcome(Outcome.Kind.INSTRUCTION, name, operands);
  }
}
