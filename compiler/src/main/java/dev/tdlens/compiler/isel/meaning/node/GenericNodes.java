package dev.tdlens.compiler.isel.meaning.node;

import dev.tdlens.compiler.isel.pattern.BackendQuestions;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.logic.circuit.Gate;
import dev.tdlens.compiler.logic.circuit.PartialBits;
import dev.tdlens.compiler.logic.circuit.Wire;
import dev.tdlens.compiler.machine.Atom;
import dev.tdlens.compiler.machine.node.Opcode;
import dev.tdlens.compiler.machine.type.ValueType;
import dev.tdlens.compiler.query.Answers;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Computes one of LLVM's own nodes from the values of its operands. */
final class GenericNodes {
  private final Scene scene;
  private final PatternNode node;
  private final IntFunction<Datum> operand;

  GenericNodes(Scene scene, PatternNode node, IntFunction<Datum> operand) {
    this.scene = scene;
    this.node = node;
    this.operand = operand;
  }

  /** Null if the node has no meaning in this form. */
  @Nullable Datum value(Opcode opcode) {
    PlainAccess access = PlainAccess.of(node, opcode);
    if (access != null) {
      int address = PlainAccess.addressOf(node);
      return access.stores()
          ? access.store(at(1 - address), at(address), scene)
          : access.load(type(), at(address), scene);
    }
    LaneOperation lanewise = IntegerNodes.ALL.getOrDefault(opcode, FloatNodes.ALL.get(opcode));
    if (lanewise != null) {
      return lanewise(lanewise, FloatNodes.ALL.containsKey(opcode));
    }
    return switch (opcode.isGeneric() ? opcode.bareName() + "/" + node.childCount() : "") {
      case "FREEZE/1" -> at(0);
      case "UNDEF/0" -> Datum.unknown(scene.circuit, type());
      case "SETCC/3", "FSETCC/3", "FSETCCS/3" -> setCondition();
      case "SELECT/3", "VSELECT/3" -> select(isTrue(at(0)), at(1), at(2));
      case "SELECT_CC/5" -> select(compare(0, 1, 4), at(2), at(3));
      case "BR/1" -> branch(PartialBits.of(scene.circuit.truth(true)), at(0));
      case "BRCOND/2" -> branch(isTrue(at(0)).first(), at(1));
      case "BR_CC/4" -> branch(compare(1, 2, 0).first(), at(3));
      case "SIGN_EXTEND_INREG/2" -> {
        int from = Datum.laneWidth(typeNamedBy(node.child(1), scene.answers));
        yield at(0).map(lane -> lane.resize(from).resizeSigned(lane.width()));
      }
      case "SPLAT_VECTOR/1" -> {
        PartialBits each = at(0).first().resize(Datum.laneWidth(type()));
        yield Datum.build(type(), lane -> each);
      }
      case "BITCAST/1" -> bitcast(at(0));
      default -> null;
    };
  }

  static ValueType typeNamedBy(PatternNode leaf, Answers answers) {
    if (leaf.symbol() instanceof Atom atom && atom.kind() == Atom.Kind.VALUE_TYPE) {
      return answers.ask(BackendQuestions.TYPES).typeOf(atom.def());
    }
    throw new NoMeaning("a type is not written out");
  }

  private Datum at(int index) {
    return operand.apply(index);
  }

  private ValueType type() {
    return SourceReader.typeOf(node);
  }

  private @Nullable Datum lanewise(LaneOperation operation, boolean onFloats) {
    ValueType type = type();
    int width = Datum.laneWidth(type);
    if (node.childCount() != operation.arity() || !computesWith(type, onFloats)) {
      return null;
    }
    List<Datum> operands = new ArrayList<>();
    for (int i = 0; i < operation.arity(); i++) {
      Datum each = at(i);
      if (each.type().lanes() != type.lanes()
          || !computesWith(each.type(), onFloats)
          || (i < operation.alike() && each.first().width() != width)) {
        return null;
      }
      operands.add(each);
    }
    return Datum.build(
        type,
        lane ->
            operation.body().apply(operands.stream().map(each -> each.lane(lane)).toList(), width));
  }

  private static boolean computesWith(ValueType type, boolean onFloats) {
    return type.isInteger() || (onFloats && FloatNodes.hasFormat(type));
  }

  /** One bit for each lane. A comparison that its constant decides is folded before selection. */
  private Datum compare(int left, int right, int condition) {
    Datum a = at(left);
    Datum b = at(right);
    if (!(node.child(condition).symbol() instanceof Atom code
            && code.kind() == Atom.Kind.CONDITION_CODE)
        || !computesWith(a.type(), true)
        || a.type() != b.type()) {
      throw new NoMeaning("a comparison has no fixed condition, or is of " + a.type());
    }
    boolean isFloat = a.type().isFloatingPoint();
    Datum bits = a.zip(b, (x, y) -> ConditionCodes.compare(code.name(), isFloat, x, y));
    return Exactness.isImmediate(node.child(right))
        ? bits.map(
            bit -> bit.onlyIf(ConditionCodes.isForegone(code.name(), b.first().bits()).not()))
        : bits;
  }

  private @Nullable Datum setCondition() {
    Datum bits = compare(0, 1, 2);
    if (bits.type().lanes() != type().lanes() || !type().isInteger()) {
      return null;
    }
    Wire yes = scene.truth(type(), bits.type().isFloatingPoint());
    return Datum.build(
        type(),
        lane -> bits.lane(lane).choose(PartialBits.of(yes), PartialBits.of(yes.constant(0))));
  }

  /** One bit for each lane, which is unknown for a value that is neither true nor false. */
  private Datum isTrue(Datum condition) {
    Wire yes = scene.truth(condition.type(), false);
    return condition.map(
        lane -> {
          Wire holds = lane.bits().test(Gate.EQUAL, yes);
          return PartialBits.of(holds).onlyIf(holds.or(lane.bits().equalTo(0))).needing(lane);
        });
  }

  private @Nullable Datum select(Datum bits, Datum yes, Datum no) {
    boolean byLane = bits.type().isVector();
    if (yes.type() != type()
        || no.type() != type()
        || (byLane && bits.type().lanes() != type().lanes())) {
      return null;
    }
    return Datum.build(
        type(), lane -> bits.lane(byLane ? lane : 0).choose(yes.lane(lane), no.lane(lane)));
  }

  private static Datum branch(PartialBits taken, Datum target) {
    return new Datum(
        Datum.Kind.BRANCH, target.type(), List.of(taken, target.first().resize(Long.SIZE)));
  }

  private Datum bitcast(Datum from) {
    Wire first = from.first().bits();
    boolean uniform =
        (first.is(0) || first.is(-1)) && from.lanes().stream().distinct().count() == 1;
    if (uniform && from.first().known().is(-1)) {
      Wire each = scene.circuit.constant(Datum.laneWidth(type()), first.is(0) ? 0 : -1);
      return Datum.build(type(), lane -> PartialBits.of(each));
    } else if (from.first().width() != Datum.laneWidth(type())) {
      return Datum.ofWord(type(), from.map(scene::inMemoryOrder).word()).map(scene::inMemoryOrder);
    }
    return Datum.of(type(), from.lanes());
  }
}
