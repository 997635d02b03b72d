package dev.tdlens.compiler.isel.fold;

import dev.tdlens.compiler.dag.Dag;
import dev.tdlens.compiler.dag.Detail;
import dev.tdlens.compiler.dag.Edge;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.machine.node.Opcode;
import dev.tdlens.compiler.machine.type.ValueType;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A place in a DAG that the source of a rewrite matches. */
final class Binding {
  private static final Set<Opcode> SHIFTS = Set.of(Isd.SHL, Isd.SRL, Isd.SRA, Isd.ROTL, Isd.ROTR);

  private final Edge root;
  private final Map<Shape.Variable, Edge> variables = new EnumMap<>(Shape.Variable.class);
  private long constant;
  private long second;
  private Shape.Second.Relation relation = (c, d, bits) -> true;

  private Binding(Edge root) {
    this.root = root;
  }

  static @Nullable Binding of(Rewrite rewrite, Edge root) {
    Binding binding = new Binding(root);
    return binding.matches(rewrite.from(), root)
            && binding.relation.holds(binding.constant, binding.second, root.type().bits())
        ? binding
        : null;
  }

  private boolean matches(Shape shape, Edge value) {
    Detail detail = value.node().detail();
    if (shape instanceof Shape.Operation operation) {
      return matches(operation, value);
    } else if (shape instanceof Shape.Variable variable) {
      return variables.computeIfAbsent(variable, key -> value).equals(value);
    } else if (shape instanceof Shape.Code code) {
      return detail.equals(new Detail.Condition(code.name()));
    } else if (shape instanceof Shape.Real real) {
      return detail.equals(new Detail.FpConstant(real.value()));
    } else if (shape instanceof Shape.Width && detail instanceof Detail.TypeOperand operand) {
      constant = operand.type().bits();
      return constant > 1 && !operand.type().isVector();
    }
    int bits = value.type().bits();
    if (!value.node().is(Isd.CONSTANT) || value.integer().isEmpty() || bits > Long.SIZE) {
      return false;
    }
    long number = value.integer().getAsLong();
    if (detail instanceof Detail.Constant hoisted && hoisted.opaque()) {
      // The combiner computes nothing from such a constant, but still knows a 0 or a 1.
      return shape.equals(new Shape.Literal(number));
    } else if (shape instanceof Shape.Constant kind) {
      constant = number;
      return kind.accepts(number, bits);
    } else if (shape instanceof Shape.Inner inner) {
      constant = number;
      return inner.accepts(number, bits);
    } else if (shape instanceof Shape.Second other) {
      second = number;
      relation = other.relation();
      return true;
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

  /** Adds the nodes of a result. */
  Edge build(Shape shape, Precedents precedents) {
    return build(shape, root.type(), precedents);
  }

  private Edge build(Shape shape, ValueType leafType, Precedents precedents) {
    Dag dag = root.node().dag();
    if (shape instanceof Shape.Operation operation) {
      ValueType type =
          switch (operation.typed()) {
            case AS_ROOT -> root.type();
            case AS_X -> typeOfX();
            case AS_Y -> variable(Shape.Variable.Y).type();
          };
      Edge[] operands = new Edge[operation.operands().size()];
      for (int i = 0; i < operands.length; i++) {
        ValueType operandType = operation.opcode() == Isd.SETCC ? typeOfX() : type;
        if (i == 1 && SHIFTS.contains(operation.opcode())) {
          operandType = precedents.amountType(operation.opcode(), type);
        }
        operands[i] = build(operation.operands().get(i), operandType, precedents);
      }
      return dag.add(operation.opcode(), type, operands);
    } else if (shape instanceof Shape.Computed computed) {
      return dag.constant(computed.value().applyAsLong(constant, root.type().bits()), leafType);
    } else if (shape instanceof Shape.Joined joined) {
      return dag.constant(joined.value().of(constant, second, root.type().bits()), leafType);
    } else if (shape instanceof Shape.Code code) {
      return dag.leaf(Isd.CONDCODE, dag.chainType(), new Detail.Condition(code.name()));
    } else if (shape instanceof Shape.Type operand) {
      ValueType type = Objects.requireNonNull(precedents.cpp().types().named(operand.name()));
      return dag.leaf(Isd.VALUETYPE, dag.chainType(), new Detail.TypeOperand(type));
    } else if (shape instanceof Shape.Literal literal) {
      return dag.constant(literal.value(), leafType);
    }
    return variable((Shape.Variable) shape);
  }
}
