package dev.tdlens.compiler.isel.pattern.infer;

import dev.tdlens.compiler.machine.Atom;
import dev.tdlens.compiler.machine.ComplexPattern;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.Intrinsic;
import dev.tdlens.compiler.machine.SdNode;
import dev.tdlens.compiler.machine.Symbol;
import dev.tdlens.compiler.machine.Transform;
import dev.tdlens.compiler.machine.TypeConstraint;
import dev.tdlens.compiler.machine.type.TypeAlgebra.Category;
import dev.tdlens.compiler.machine.type.TypeRelation;
import dev.tdlens.compiler.machine.type.TypeSet;
import dev.tdlens.compiler.machine.type.TypeSystem;
import dev.tdlens.compiler.machine.type.ValueType;
import dev.tdlens.compiler.release.PatternTrait;
import java.util.List;

/**
 * Applies, in one pass over a tree, what each node's def says about types. The order is LLVM's,
 * since narrowing by a pointer type or by the legal types depends on what is known by then.
 */
public final class Inference {
  /** What inference is for. */
  public enum Mode {
    PATTERN,
    /** A contradiction is no error until a pattern uses the fragment. */
    FRAGMENT,
    /** Only what the matcher knows from opcodes: leaves that match any value say nothing. */
    OPCODES,
    /** Never assumes that a value of unknown type has a legal one. */
    UNLEGALIZED
  }

  public final Compilation work;
  public final Narrowing narrowing;
  private final Mode mode;
  private final TypeSystem types;

  public Inference(Compilation work, Mode mode) {
    this.work = work;
    this.mode = mode;
    types = work.target.types();
    narrowing = new Narrowing(work, mode == Mode.PATTERN || mode == Mode.UNLEGALIZED);
  }

  /** Applies the constraints of one tree until nothing changes. */
  public void settle(DraftNode tree) {
    do {
      apply(tree);
    } while (narrowing.takeChange());
  }

  void apply(DraftNode node) {
    if (node.leaf) {
      applyToLeaf(node);
    } else if (node.symbol instanceof SdNode sdNode) {
      Intrinsic called = node.intrinsic();
      if (called != null) {
        applyIntrinsic(node, called);
      } else {
        applyNode(node, sdNode);
      }
    } else if (node.symbol instanceof Instruction instruction) {
      InstructionTyping.apply(node, instruction, this);
      applyToChildren(node);
    } else if (node.symbol instanceof ComplexPattern complex) {
      ValueType only = complex.types().single();
      if (mode != Mode.OPCODES && (only == null || !only.is("Untyped"))) {
        narrowing.require(node, 0, complex.types(), node, Cause.OWN_TYPE);
      }
      applyToChildren(node);
    } else if (node.symbol instanceof Transform transform) {
      if (node.children.length != 1) {
        throw work.wrongCount(node, transform.name(), 1);
      }
      applyToChildren(node);
    } else {
      String message = "'" + node.head() + "' stands only at the top of an instruction's pattern.";
      throw work.reject("bad-pattern", message, node.span);
    }
  }

  private void applyToChildren(DraftNode node) {
    for (DraftNode child : node.children) {
      apply(child);
    }
  }

  private void applyToLeaf(DraftNode leaf) {
    if (leaf.symbol instanceof Atom atom) {
      narrowing.require(leaf, 0, typesOf(atom, leaf.name != null), leaf, Cause.OWN_TYPE);
    } else if (leaf.symbol instanceof ComplexPattern complex && mode != Mode.OPCODES) {
      narrowing.require(leaf, 0, complex.types(), leaf, Cause.OWN_TYPE);
    } else if (leaf.symbol instanceof Symbol.Literal literal && mayNarrow(leaf, 0)) {
      narrowing.restrict(leaf, 0, Category.INTEGER, leaf, Cause.OWN_TYPE);
      if (mode != Mode.OPCODES && leaf.types[0].isSettled()) {
        checkRange(leaf, literal.value());
      }
    }
  }

  /** Without a name, a class or a type is itself the operand: a class ID, or a type node. */
  private TypeSet typesOf(Atom atom, boolean named) {
    TypeSet ofValue = mode == Mode.OPCODES ? types.unknown() : atom.types();
    return switch (atom.kind()) {
      case REGISTER_CLASS -> named ? ofValue : types.setNamed("i32");
      case VALUE_TYPE -> named ? ofValue : types.setNamed("Other");
      case REGISTER_OPERAND, REGISTER_CLASS_BY_MODE, REGISTER -> ofValue;
      default -> atom.types();
    };
  }

  private void checkRange(DraftNode leaf, long value) {
    boolean checksWide = work.target.release().has(PatternTrait.WIDE_LITERAL_CHECK);
    int widest = checksWide ? Long.SIZE - 1 : Integer.SIZE - 1;
    for (long modes = leaf.types[0].modes(); modes != 0; modes &= modes - 1) {
      ValueType type =
          types.algebra().inMode(leaf.types[0], Long.numberOfTrailingZeros(modes)).single();
      int bits = type == null ? 0 : type.bits();
      if (bits > 0 && bits <= widest && Math.abs(value >> (bits - 1)) > 1) {
        String message = value + " does not fit " + type + ", as a signed or an unsigned number.";
        throw work.reject("literal-out-of-range", message, leaf.span);
      }
    }
  }

  private void applyIntrinsic(DraftNode node, Intrinsic called) {
    for (int i = 0; i < node.types.length; i++) {
      narrowing.require(node, i, called.results().get(i), node, Cause.OWN_TYPE);
    }
    List<TypeSet> parameters = called.parameters();
    if (node.children.length != parameters.size() + 1) {
      throw work.wrongCount(node, called.name(), parameters.size());
    }
    narrowing.require(node.children[0], 0, types.setNamed("iPTR"), node, Cause.OWN_TYPE);
    for (int i = 0; i < parameters.size(); i++) {
      apply(node.children[i + 1]);
      narrowing.require(operand(node, i + 1), 0, parameters.get(i), node, i);
    }
  }

  /** A child that is used as a value. */
  public DraftNode operand(DraftNode parent, int index) {
    DraftNode child = parent.children[index];
    if (child.types.length == 0) {
      throw work.reject(
          "bad-pattern", child + " yields no value to use as an operand.", child.span);
    }
    return child;
  }

  private void applyNode(DraftNode node, SdNode sdNode) {
    if (sdNode.operandCount() >= 0 && node.children.length != sdNode.operandCount()) {
      throw work.wrongCount(node, sdNode.name(), sdNode.operandCount());
    }
    applyToChildren(node);
    List<TypeConstraint> constraints = sdNode.constraints();
    for (int rule = 0; rule < constraints.size(); rule++) {
      applyConstraint(node, constraints.get(rule), rule);
    }
  }

  private void applyConstraint(DraftNode node, TypeConstraint constraint, int rule) {
    DraftNode a = holder(node, constraint, constraint.value());
    DraftNode b = holder(node, constraint, constraint.other());
    int i = a == node ? constraint.value() : 0;
    int j = b == node ? constraint.other() : 0;
    switch (constraint.kind()) {
      case TYPE, POINTER -> narrowing.require(a, i, constraint.types(), node, rule);
      case SAME_AS -> narrowing.unify(a, i, b, j, node, rule);
      case INTEGER -> restrict(a, i, Category.INTEGER, node, rule);
      case FLOATING_POINT -> restrict(a, i, Category.FLOATING_POINT, node, rule);
      case VECTOR -> restrict(a, i, Category.VECTOR, node, rule);
      case SMALLER -> relate(TypeRelation.SMALLER, a, i, b, j, node, rule);
      case ELEMENT_OF -> relate(TypeRelation.ELEMENT_OF, a, i, b, j, node, rule);
      case SUBVECTOR_OF -> relate(TypeRelation.SUBVECTOR_OF, a, i, b, j, node, rule);
      case SAME_LANES -> relate(TypeRelation.SAME_LANES, a, i, b, j, node, rule);
      case SAME_SIZE -> relate(TypeRelation.SAME_SIZE, a, i, b, j, node, rule);
      case NAMES_SMALLER_TYPE ->
          relate(TypeRelation.SMALLER, namedType(a, node), 0, b, j, node, rule);
      case HAS_ELEMENT -> {
        Symbol laneType = work.target.classify(constraint.def().def("VT"));
        DraftNode lane = standIn(laneType, constraint.types(), a);
        relate(TypeRelation.ELEMENT_OF, lane, 0, a, i, node, rule);
      }
    }
  }

  /** The node that has a value, which constraints number results first and then operands. */
  private DraftNode holder(DraftNode node, TypeConstraint constraint, int value) {
    int child = value - node.types.length;
    if (value < 0 || child >= node.children.length) {
      String message = "'%s' has the constraint %s, but there is no value number %d here.";
      throw work.reject(
          "wrong-operand-count",
          message.formatted(node.head(), constraint.notation(), value),
          node.span);
    }
    return child < 0 ? node : operand(node, child);
  }

  private DraftNode namedType(DraftNode operand, DraftNode parent) {
    if (!(operand.symbol instanceof Atom atom && atom.kind() == Atom.Kind.VALUE_TYPE)) {
      String message = "'" + parent.head() + "' needs a value type here, such as i8.";
      throw work.reject("bad-pattern", message, operand.span);
    }
    return standIn(atom, atom.types(), operand);
  }

  /** A node outside the tree, for a type that a constraint names. */
  private static DraftNode standIn(Symbol symbol, TypeSet type, DraftNode near) {
    DraftNode standIn =
        new DraftNode(symbol, true, DraftNode.NONE, new TypeSet[] {type}, near.span);
    standIn.inTree = false;
    return standIn;
  }

  private boolean mayNarrow(DraftNode node, int value) {
    return mode != Mode.UNLEGALIZED || !node.types[value].isUnknown();
  }

  private void restrict(DraftNode node, int value, Category category, DraftNode by, int rule) {
    if (mayNarrow(node, value)) {
      narrowing.restrict(node, value, category, by, rule);
    }
  }

  private void relate(
      TypeRelation relation, DraftNode a, int i, DraftNode b, int j, DraftNode by, int rule) {
    if (mayNarrow(a, i) && mayNarrow(b, j)) {
      narrowing.relate(relation, a, i, b, j, by, rule);
    }
  }
}
