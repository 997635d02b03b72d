package dev.tdlens.compiler.run.combine;

import dev.tdlens.compiler.dag.Dag;
import dev.tdlens.compiler.dag.Detail;
import dev.tdlens.compiler.dag.Edge;
import dev.tdlens.compiler.dag.Opcodes;
import dev.tdlens.compiler.target.type.ValueType;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** A place in a DAG that the source of a rewrite matches. */
final class Binding {
  private static final Set<String> SHIFTS =
      Set.of("ISD::SHL", "ISD::SRL", "ISD::SRA", "ISD::ROTL", "ISD::ROTR");

  private final Edge root;
  private final Map<Shape.Variable, Edge> variables = new EnumMap<>(Shape.Variable.class);
  private long constant;

  private Binding(Edge root) {
    this.root = root;
  }

  static @Nullable Binding of(Rewrite rewrite, Edge root) {
    Binding binding = new Binding(root);
    return binding.matches(rewrite.from(), root) ? binding : null;
  }

  private boolean matches(Shape shape, Edge value) {
    Detail detail = value.node().detail();
    if (shape instanceof Shape.Operation operation) {
      return matches(operation, value);
    } else if (shape instanceof Shape.Variable variable) {
      return variables.computeIfAbsent(variable, key -> value).equals(value);
    } else if (shape instanceof Shape.Real real) {
      return detail.equals(new Detail.FpConstant(real.value()));
    } else if (shape instanceof Shape.Width && detail instanceof Detail.TypeOperand operand) {
      constant = operand.type().bits();
      return constant > 1 && !operand.type().isVector();
    }
    int bits = value.type().bits();
    if (!value.node().is(Opcodes.CONSTANT) || value.integer().isEmpty() || bits > Long.SIZE) {
      return false;
    }
    long number = value.integer().getAsLong();
    if (shape instanceof Shape.Constant kind) {
      constant = number;
      return kind.accepts(number, bits);
    }
    return shape.equals(new Shape.Literal(number));
  }

  private boolean matches(Shape.Operation operation, Edge value) {
    List<Shape> operands = operation.operands();
    boolean matches =
        value.node().is(operation.opcode())
            && value.node().operands().size() == operands.size()
            && (!operation.oneUse() || value.hasOneUse());
    for (int i = 0; matches && i < operands.size(); i++) {
      matches = matches(operands.get(i), value.operand(i));
    }
    return matches;
  }

  ValueType typeOfX() {
    return variable(Shape.Variable.X).type();
  }

  private Edge variable(Shape.Variable variable) {
    return Objects.requireNonNull(variables.get(variable));
  }

  /** Adds the nodes of a result, given the type of the amount for each shift of each type. */
  Edge build(Shape shape, BiFunction<String, ValueType, ValueType> amounts) {
    return build(shape, root.type(), amounts);
  }

  private Edge build(
      Shape shape, ValueType leafType, BiFunction<String, ValueType, ValueType> amounts) {
    Dag dag = root.node().dag();
    if (shape instanceof Shape.Operation operation) {
      ValueType type = operation.typed() == Shape.Typed.AS_X ? typeOfX() : root.type();
      Edge[] operands = new Edge[operation.operands().size()];
      for (int i = 0; i < operands.length; i++) {
        boolean amount = i == 1 && SHIFTS.contains(operation.opcode());
        ValueType operandType = amount ? amounts.apply(operation.opcode(), type) : type;
        operands[i] = build(operation.operands().get(i), operandType, amounts);
      }
      return dag.add(operation.opcode(), type, operands);
    } else if (shape instanceof Shape.Computed computed) {
      return dag.constant(computed.value().applyAsLong(constant, root.type().bits()), leafType);
    } else if (shape instanceof Shape.Literal literal) {
      return dag.constant(literal.value(), leafType);
    }
    return variable((Shape.Variable) shape);
  }
}
