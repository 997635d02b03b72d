package dev.tdlens.compiler.isel.run.select;

import dev.tdlens.compiler.cpp.fragment.Part;
import dev.tdlens.compiler.dag.Dag;
import dev.tdlens.compiler.dag.Detail;
import dev.tdlens.compiler.dag.Edge;
import dev.tdlens.compiler.dag.Node;
import dev.tdlens.compiler.machine.ComplexPattern;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.NodeProperty;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.machine.type.ValueType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts what a complex pattern yields into the DAG. */
final class Yields {
  private final CppChecks backend;
  private final ComplexPattern complex;
  private final Edge value;
  private final Dag dag;

  /** Whether an operand is a stand-in for what opaque C++ would compute. */
  boolean guessed;

  /** The value is the one that the complex pattern has accepted. */
  Yields(CppChecks backend, ComplexPattern complex, Edge value) {
    this.backend = backend;
    this.complex = complex;
    this.value = value;
    dag = value.node().dag();
  }

  /**
   * The operands, from the parts that were read. With nothing to go by, the value stays an operand,
   * or its own operands do where the pattern seems to absorb it; the rest are placeholders.
   */
  List<Edge> operands(List<Part> read, boolean atRoot) {
    List<Part> parts =
        read.stream().allMatch(Part.Unread.class::isInstance) ? likelyParts(atRoot) : read;
    guessed = read.isEmpty() || !parts.equals(read);
    List<Edge> operands = new ArrayList<>();
    int count = complex.operandCount() + (complex.has(NodeProperty.HAS_CHAIN) ? 1 : 0);
    for (int i = 0; i < count; i++) {
      operands.add(build(i < parts.size() ? parts.get(i) : new Part.Unread(), i));
    }
    return operands;
  }

  private List<Part> likelyParts(boolean atRoot) {
    Node node = value.node();
    boolean absorbed =
        atRoot
            || complex.roots().stream().anyMatch(root -> node.is(root.opcode()))
            || (complex.operandCount() > 1 && isBaseAndOffset(node));
    return (absorbed ? node.operands() : List.of(value))
        .stream()
            .filter(part -> !part.isChain() && !isLiteral(part))
            .<Part>map(Part.Existing::new)
            .toList();
  }

  private static boolean isBaseAndOffset(Node node) {
    return node.is(Isd.ADD)
        && node.operands().size() == 2
        && node.operands().get(1).integer().isPresent();
  }

  private static boolean isLiteral(Edge value) {
    return value.node().isInline()
        || (Bits.isVectorLiteral(value)
            && value.node().operands().stream().allMatch(lane -> lane.node().isInline()));
  }

  private Edge build(Part part, int position) {
    if (part instanceof Part.Existing existing) {
      return existing.value();
    } else if (part instanceof Part.Immediate constant) {
      return dag.targetConstant(constant.value(), typeNamed(constant.type()));
    } else if (part instanceof Part.Fixed fixed) {
      Detail register = registerNamed(fixed.register());
      if (register != null) {
        return dag.leaf(Isd.REGISTER, typeNamed(fixed.type()), register);
      }
    } else if (part instanceof Part.Emitted emitted) {
      Instruction instruction = backend.target().findInstruction(emitted.instruction());
      if (instruction != null && emitted.type() != null) {
        List<Edge> operands = emitted.operands().stream().map(o -> build(o, position)).toList();
        List<ValueType> types = List.of(typeNamed(emitted.type()));
        return dag.add(
                backend.opcodeOf(instruction), types, operands, new Detail.Machine(instruction))
            .result(0);
      }
    }
    guessed = true;
    Detail name = new Detail.Symbol(complex.name() + "." + position);
    return dag.leaf(Isd.OPAQUE, value.type(), name);
  }

  private @Nullable Detail registerNamed(String name) {
    if (name.equals("0") || name.equals("NoRegister")) {
      return Detail.Register.NONE;
    }
    return backend.target().records().find("Register", name) == null
        ? null
        : Detail.Register.physical(name);
  }

  private ValueType typeNamed(@Nullable String name) {
    ValueType type = name == null ? null : backend.target().types().named(name);
    return type == null ? value.type() : type;
  }
}
