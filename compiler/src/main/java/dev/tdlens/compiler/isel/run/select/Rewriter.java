package dev.tdlens.compiler.isel.run.select;

import dev.tdlens.compiler.dag.Dag;
import dev.tdlens.compiler.dag.Detail;
import dev.tdlens.compiler.dag.Edge;
import dev.tdlens.compiler.dag.Node;
import dev.tdlens.compiler.isel.matcher.BuildStep;
import dev.tdlens.compiler.isel.matcher.BuildStep.Shape;
import dev.tdlens.compiler.machine.Transform;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.machine.node.Opcode;
import dev.tdlens.compiler.machine.register.Register;
import dev.tdlens.compiler.machine.type.TypeSet;
import dev.tdlens.compiler.machine.type.ValueType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs the steps of a winning entry that change the DAG. */
final class Rewriter {
  private final CppChecks backend;
  private final MatchState match;
  private final Node root;
  private final Dag dag;
  private final List<Edge> slots;
  private @Nullable Edge chain;
  private @Nullable Edge glue;

  /** The instructions, in the order of building. */
  final List<Node> built = new ArrayList<>();

  /** The matched node's results that are in use and that nothing replaces. */
  final List<Edge> lost = new ArrayList<>();

  Rewriter(CppChecks backend, MatchState match) {
    this.backend = backend;
    this.match = match;
    root = match.root;
    dag = root.dag();
    slots = match.slots;
    glue = match.glue;
  }

  void run(BuildStep step) {
    if (step instanceof BuildStep.MorphNode node) {
      morph(node);
    } else if (step instanceof BuildStep.EmitNode node) {
      emit(node);
    } else if (step instanceof BuildStep.EmitInteger integer) {
      slots.add(dag.targetConstant(integer.value(), concrete(integer.type())));
    } else if (step instanceof BuildStep.EmitRegister operand) {
      slots.add(register(operand.register(), concrete(operand.type())));
    } else if (step instanceof BuildStep.ConvertToTarget conversion) {
      slots.add(asImmediate(slots.get(conversion.slot())));
    } else if (step instanceof BuildStep.ApplyTransform call) {
      slots.add(transform(call.transform(), slots.get(call.slot())));
    } else if (step instanceof BuildStep.CopyToRegister copy) {
      copyToRegister(copy.register(), slots.get(copy.slot()));
    } else {
      complete(((BuildStep.Complete) step).slots());
    }
  }

  private ValueType concrete(TypeSet byMode) {
    ValueType type = byMode.single() != null ? byMode.single() : byMode.in(backend.mode()).get(0);
    return type.isPointer() ? backend.pointerType() : type;
  }

  private Edge register(@Nullable Register register, ValueType type) {
    Detail name =
        register != null ? Detail.Register.physical(register.name()) : Detail.Register.NONE;
    return dag.leaf(Isd.REGISTER, type, name);
  }

  private Edge asImmediate(Edge value) {
    Node node = value.node();
    Opcode immediate =
        node.is(Isd.CONSTANT)
            ? Isd.TARGET_CONSTANT
            : node.is(Isd.CONSTANT_FP) ? Isd.TARGET_CONSTANT_FP : null;
    Detail plain =
        node.detail() instanceof Detail.Constant constant
            ? new Detail.Constant(constant.value())
            : node.detail();
    return immediate == null ? value : dag.leaf(immediate, value.type(), plain);
  }

  private Edge transform(Transform transform, Edge input) {
    var result = backend.subtarget().transform(transform.def(), input);
    if (result.isPresent()) {
      ValueType type = Objects.requireNonNullElse(result.get().type(), input.type());
      return dag.targetConstant(result.get().value(), type);
    }
    match.guessed = true;
    String text = backend.nameOf(transform.def()) + "(" + input + ")";
    return dag.leaf(Isd.OPAQUE, input.type(), new Detail.Symbol(text));
  }

  /** The chain so far: at first, the one that merges those entering the matched nodes. */
  private Edge chain() {
    if (chain == null) {
      List<Edge> inputs = match.chainInputs.isEmpty() ? List.of(dag.entry()) : match.chainInputs;
      chain =
          inputs.size() == 1
              ? inputs.get(0)
              : dag.add(Isd.TOKEN_FACTOR, backend.type("Other"), inputs.toArray(Edge[]::new));
    }
    return chain;
  }

  private void copyToRegister(Register register, Edge value) {
    List<Edge> operands =
        new ArrayList<>(List.of(chain(), register(register, value.type()), value));
    if (glue != null) {
      operands.add(glue);
    }
    List<ValueType> types = List.of(backend.type("Other"), backend.type("Glue"));
    follow(dag.add(Isd.COPY_TO_REG, types, operands, Detail.NONE));
  }

  private void follow(Node node) {
    chain = node.chainResult() == null ? chain : node.chainResult();
    glue = node.glueResult() == null ? glue : node.glueResult();
  }

  private List<ValueType> typesOf(Shape shape) {
    List<ValueType> types = new ArrayList<>();
    shape.types().forEach(type -> types.add(concrete(type)));
    if (shape.chain()) {
      types.add(backend.type("Other"));
    }
    if (shape.glueOut()) {
      types.add(backend.type("Glue"));
    }
    return types;
  }

  private List<Edge> operandsOf(BuildStep.Machine step) {
    Shape shape = step.shape();
    List<Edge> operands = match.valuesIn(step.slots());
    if (shape.fixedOperands() >= 0) {
      root.operands().stream()
          .skip(shape.fixedOperands() + (shape.chain() ? 1L : 0L))
          .filter(operand -> !operand.isGlue())
          .forEach(operands::add);
    }
    if (shape.chain()) {
      operands.add(chain());
    }
    if (shape.glueIn() && glue != null) {
      operands.add(glue);
    }
    return operands;
  }

  private void emit(BuildStep.EmitNode step) {
    Shape shape = step.shape();
    Detail detail = new Detail.Machine(shape.instruction());
    Node node =
        dag.add(backend.opcodeOf(shape.instruction()), typesOf(shape), operandsOf(step), detail);
    for (int i = 0; i < shape.types().size(); i++) {
      slots.add(node.result(i));
    }
    built.add(node);
    follow(node);
  }

  /** The node keeps its users, so its chain and glue only need to follow to their new places. */
  private void morph(BuildStep.MorphNode step) {
    Shape shape = step.shape();
    List<ValueType> types = typesOf(shape);
    List<Edge> operands = operandsOf(step);
    int values = shape.types().size();
    Map<Integer, Integer> moved = new HashMap<>();
    for (int i = 0; i < root.types().size(); i++) {
      Edge old = root.result(i);
      if (old.isChain() && shape.chain()) {
        moved.put(i, values);
      } else if (old.isGlue() && shape.glueOut()) {
        moved.put(i, values + (shape.chain() ? 1 : 0));
      } else if ((i >= values || old.isChain() || old.isGlue())
          && (old.useCount() > 0 || operands.contains(old))) {
        lost.add(old);
        moved.put(i, types.size());
        types.add(old.type());
      }
    }
    dag.renumberResults(root, moved);
    Detail detail = new Detail.Machine(shape.instruction());
    dag.morph(root, backend.opcodeOf(shape.instruction()), types, operands, detail);
    built.add(root);
    if (shape.chain()) {
      follow(root);
    }
    match.chained.stream().filter(node -> !node.equals(root)).forEach(this::passChainOn);
  }

  private void complete(List<Integer> results) {
    for (int i = 0; i < results.size() && i < root.types().size(); i++) {
      dag.replaceUses(root.result(i), slots.get(results.get(i)));
    }
    match.chained.forEach(this::passChainOn);
    Edge oldGlue = root.glueResult();
    if (oldGlue != null && glue != null) {
      dag.replaceUses(oldGlue, glue);
    }
    for (int i = 0; i < root.types().size(); i++) {
      if (root.result(i).useCount() > 0 && !slots.contains(root.result(i))) {
        lost.add(root.result(i));
      }
    }
  }

  private void passChainOn(Node matched) {
    Edge old = matched.chainResult();
    if (old != null) {
      dag.replaceUses(old, chain());
    }
  }
}
