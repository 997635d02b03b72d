package dev.tdlens.compiler.isel.pattern.read;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.isel.pattern.infer.Cause;
import dev.tdlens.compiler.isel.pattern.infer.Compilation;
import dev.tdlens.compiler.isel.pattern.infer.DraftNode;
import dev.tdlens.compiler.isel.pattern.infer.Inference;
import dev.tdlens.compiler.isel.pattern.infer.Names;
import dev.tdlens.compiler.isel.pattern.infer.Narrowing;
import dev.tdlens.compiler.isel.pattern.infer.Repairs;
import dev.tdlens.compiler.machine.Atom;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.Instruction.Operand;
import dev.tdlens.compiler.machine.Transform;
import dev.tdlens.compiler.machine.fault.Rejection;
import dev.tdlens.compiler.record.DagValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Makes up the result for an instruction's own pattern, by pairing names with its operands. */
public final class InstructionRewrite {
  private static final String NAME_MISMATCH = "operand-name-mismatch";

  private final Instruction instruction;
  private final Compilation work;
  private final SourceNames bindings;

  public InstructionRewrite(Instruction instruction, Inference inference) {
    this.instruction = instruction;
    work = inference.work;
    bindings = new SourceNames(inference);
  }

  public DraftPattern read() {
    DraftNode first = scanTrees();
    List<String> setOrder = List.copyOf(bindings.outputs.keySet());
    List<Operand> operands = instruction.operands();
    List<DraftNode> outputs = new ArrayList<>();
    List<Integer> resultOrder = new ArrayList<>();
    for (Operand operand : operands.subList(0, Math.min(setOrder.size(), operands.size()))) {
      outputs.add(take(operand, bindings.outputs));
      resultOrder.add(setOrder.indexOf(operand.name()));
    }
    rejectLeftover(bindings.outputs);
    List<DraftNode> inputs = new ArrayList<>();
    for (Operand operand : operands.subList(outputs.size(), operands.size())) {
      if (bindings.inputs.containsKey(operand.name()) || !operand.type().hasDefault()) {
        inputs.add(asOperand(take(operand, bindings.inputs)));
      }
    }
    rejectLeftover(bindings.inputs);
    DraftNode result =
        work.operator(
            instruction, inputs.toArray(DraftNode.NONE), instruction.valueCount(), first.span);
    Narrowing narrowing = new Narrowing(work, true);
    for (int i = 0; i < Math.min(outputs.size(), result.types.length); i++) {
      narrowing.share(result, i, outputs.get(i), 0, outputs.get(i), Cause.SAME_NODE);
    }
    DraftNode source =
        first.is(Atom.Kind.SET) ? work.copy(first.children[first.children.length - 1]) : first;
    return new DraftPattern(
        source,
        result,
        first.span,
        List.copyOf(bindings.implicitOutputs),
        List.copyOf(resultOrder));
  }

  /** All trees bind names, but only the first is matched. */
  private DraftNode scanTrees() {
    TreeReader reader = TreeReader.ofSources(work);
    List<DraftNode> trees = new ArrayList<>();
    for (DagValue written : instruction.pattern()) {
      DraftNode tree = reader.read(written, written.span());
      if (tree.types.length > 0) {
        String message = tree + " yields a value, so it must be the last operand of a 'set'.";
        throw work.reject("bad-pattern", message, tree.span);
      }
      bindings.scan(tree);
      trees.add(tree);
    }
    return trees.get(0);
  }

  /** Removes and returns the node that the pattern has for an operand. */
  private DraftNode take(Operand operand, Map<String, DraftNode> nodes) {
    DraftNode node = nodes.remove(operand.name());
    if (node == null) {
      throw missing(operand, nodes);
    }
    if (node.symbol instanceof Atom atom
        && atom.kind() != Atom.Kind.VALUE_TYPE
        && !atom.def().equals(operand.type().def())) {
      String message =
          "The pattern has $%s as %s, but the operand list has it as %s."
              .formatted(operand.name(), atom.name(), operand.type().def().name());
      throw new Rejection(
          work.error("operand-class-mismatch", message, node.span)
              .withRelated("the operand", operand.span()));
    }
    return node;
  }

  /** A name that is missing on one side is mostly misspelt on the other. */
  private Rejection missing(Operand operand, Map<String, DraftNode> nodes) {
    String wanted = "$" + operand.name();
    for (DraftNode stray : nodes.values()) {
      if (instruction.operands().stream().noneMatch(each -> each.name().equals(stray.name))) {
        String message =
            "'%s' has no operand $%s, and its operand %s is not in the pattern."
                .formatted(instruction.name(), stray.name, wanted);
        Diagnostic error =
            work.error(NAME_MISMATCH, message, stray.span)
                .withRelated("the operand " + wanted, operand.span());
        return new Rejection(Repairs.misnamed(error, stray, List.of(operand.name())));
      }
    }
    boolean isOutput = instruction.operands().indexOf(operand) < instruction.outputCount();
    String message =
        nodes.equals(bindings.outputs) && !nodes.isEmpty()
            ? "What the pattern sets must come first among the operands, but it does not set %s."
            : "The pattern must " + (isOutput ? "set" : "use") + " the operand %s.";
    return new Rejection(
        work.error(NAME_MISMATCH, message.formatted(wanted), instruction.pattern().get(0).span())
            .withRelated("the operand " + wanted, operand.span()));
  }

  private void rejectLeftover(Map<String, DraftNode> nodes) {
    if (!nodes.isEmpty()) {
      DraftNode stray = nodes.values().iterator().next();
      List<String> known =
          Names.written(instruction.operands().stream().map(Operand::name).toList());
      String name = "$" + stray.name;
      String message =
          known.contains(name)
              ? "The pattern both sets and uses " + name + ". Give the input its own operand."
              : "'"
                  + instruction.name()
                  + "' has no operand "
                  + name
                  + ". Add it to the operand list.";
      throw work.reject(NAME_MISMATCH, message, stray.span);
    }
  }

  private DraftNode asOperand(DraftNode input) {
    DraftNode operand = work.copy(input);
    Transform transform = operand.annotations.transform();
    operand.annotations = operand.annotations.withoutPredicates().withTransform(null);
    return transform == null
        ? operand
        : work.operator(transform, new DraftNode[] {operand}, operand.types.length, operand.span);
  }
}
