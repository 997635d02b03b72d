package dev.tdlens.compiler.isel.matcher;

import static dev.tdlens.compiler.machine.NodeProperty.HAS_CHAIN;
import static dev.tdlens.compiler.machine.NodeProperty.IN_GLUE;
import static dev.tdlens.compiler.machine.NodeProperty.MEM_OPERAND;
import static dev.tdlens.compiler.machine.NodeProperty.OPTIONAL_IN_GLUE;
import static dev.tdlens.compiler.machine.NodeProperty.OUT_GLUE;

import dev.tdlens.compiler.isel.pattern.tree.FragmentUse;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.isel.pattern.tree.PredicateCall;
import dev.tdlens.compiler.isel.pattern.tree.ScopedName;
import dev.tdlens.compiler.isel.pattern.tree.TypeChecks;
import dev.tdlens.compiler.machine.Atom;
import dev.tdlens.compiler.machine.ComplexPattern;
import dev.tdlens.compiler.machine.Intrinsic;
import dev.tdlens.compiler.machine.SdNode;
import dev.tdlens.compiler.machine.Symbol;
import dev.tdlens.compiler.machine.Target;
import dev.tdlens.compiler.machine.type.TypeSet;
import dev.tdlens.compiler.machine.type.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The steps that recognise one source tree and record what its result needs. */
final class SourceSteps {
  private final Target target;
  private final PatternNode root;
  private final Slots slots;
  private final Moves moves;

  SourceSteps(Target target, PatternNode root, Slots slots) {
    this.target = target;
    this.root = root;
    this.slots = slots;
    this.moves = new Moves(target.release());
  }

  List<Step> steps(TypeChecks types) {
    return Moves.opcodeFirst(match(root, types, 0));
  }

  /** The steps for a subtree, with the cursor on its root. */
  private List<Step> match(PatternNode node, TypeChecks types, int depth) {
    List<Step> out = new ArrayList<>();
    int untyped = types.visit();
    List<Object> names = namesOf(node);
    if (!names.isEmpty() && !bind(names, out)) {
      return out;
    }
    if (node.isLeaf()) {
      matchLeaf(node, depth, out);
    } else if (node.symbol() instanceof SdNode operator) {
      matchOperator(node, operator, types, depth, out);
    } else if (bind(List.of(complexKey(node)), out)) {
      slots.complexUses.add(new Slots.ComplexUse(node, slots.next() - 1));
    }
    for (PredicateCall call : node.predicates()) {
      out.add(new CheckStep.Satisfies(call.predicate(), operandsOf(call)));
    }
    for (int result = 0; untyped != 0; result++, untyped >>>= 1) {
      if ((untyped & 1) != 0) {
        TypeSet type = target.types().algebra().withoutEmptyModes(node.typeSet(result));
        out.add(new CheckStep.HasType(Step.SELF, result, type));
      }
    }
    return out;
  }

  private static List<Object> namesOf(PatternNode node) {
    List<Object> names = new ArrayList<>();
    if (node.name() != null) {
      names.add(node.name());
    }
    names.addAll(node.scopedNames());
    return names;
  }

  /** Two uses of a complex pattern with the same operand names must match the same value. */
  private static String complexKey(PatternNode node) {
    StringBuilder key = new StringBuilder(((ComplexPattern) node.symbol()).name());
    for (PatternNode child : node.children()) {
      key.append(':').append(Objects.toString(child.name(), ""));
    }
    return key.toString();
  }

  /** Records the node under its names; or, if one is taken, tests for that node and says false. */
  private boolean bind(List<Object> names, List<Step> out) {
    Integer earlier = null;
    for (int i = 0; i < names.size() && earlier == null; i++) {
      earlier = slots.named.get(names.get(i));
    }
    int slot;
    if (earlier == null) {
      Object first = names.get(0);
      slot = record("$" + (first instanceof ScopedName scoped ? scoped.name() : first), out);
    } else {
      slot = earlier;
      out.add(new CheckStep.Same(Step.SELF, slot));
    }
    for (Object name : names) {
      slots.named.put(name, slot);
    }
    return earlier == null;
  }

  private int record(String label, List<Step> out) {
    out.add(new Step.Save(Step.SELF, label, true, slots.next()));
    return slots.take(1);
  }

  private List<Integer> operandsOf(PredicateCall call) {
    FragmentUse scope = call.scope();
    List<String> names = call.predicate().operands();
    return scope == null || names == null
        ? List.of()
        : names.stream().map(name -> slots.of(new ScopedName(scope, name))).toList();
  }

  private void matchLeaf(PatternNode leaf, int depth, List<Step> out) {
    if (leaf.symbol() instanceof Symbol.Literal literal) {
      checkRootOpcode("imm", depth, out);
      out.add(new CheckStep.IsInteger(Step.SELF, literal.value(), null));
    } else if (leaf.symbol() instanceof Intrinsic intrinsic) {
      out.add(new CheckStep.IsInteger(Step.SELF, target.idOf(intrinsic), intrinsic.def()));
    } else if (leaf.symbol() instanceof ComplexPattern) {
      slots.complexUses.add(new Slots.ComplexUse(leaf, slots.of(Objects.toString(leaf.name()))));
    } else if (leaf.symbol() instanceof Atom atom) {
      matchAtom(leaf, atom, depth, out);
    }
  }

  private void matchAtom(PatternNode leaf, Atom atom, int depth, List<Step> out) {
    switch (atom.kind()) {
      case VALUE_TYPE -> {
        if (leaf.name() == null) {
          out.add(new CheckStep.NamesType(target.types().setOf(atom.def())));
        }
      }
      case REGISTER ->
          slots.physicalInputs.add(
              new Slots.PhysicalInput(atom.def(), record("physreg input " + atom.name(), out)));
      case CONDITION_CODE -> out.add(new CheckStep.IsCondition(Step.SELF, atom.def()));
      case ALL_ONES, ALL_ZEROS -> {
        checkRootOpcode(
            leaf.typeSet(0).anyMatch(ValueType::isScalableVector) ? "splat_vector" : "build_vector",
            depth,
            out);
        out.add(leaf.is(Atom.Kind.ALL_ONES) ? new CheckStep.AllOnes() : new CheckStep.AllZeros());
      }
      default -> {}
    }
  }

  /** A root tests its opcode even where another test implies it, to join the table's switch. */
  private void checkRootOpcode(String nodeName, int depth, List<Step> out) {
    SdNode node = depth == 0 ? target.findNode(nodeName) : null;
    if (node != null) {
      out.add(new CheckStep.HasOpcode(node));
    }
  }

  private void matchOperator(
      PatternNode node, SdNode operator, TypeChecks types, int depth, List<Step> out) {
    Step mask = maskTest(node);
    if (mask == null || depth == 0) {
      out.add(new CheckStep.HasOpcode(operator));
    }
    if (mask != null) {
      out.add(mask);
      moves.appendOperand(out, 0, match(node.child(0), types.child(0), depth + 1));
      return;
    }
    captureEffects(node, operator, depth, out);
    int first = node.has(HAS_CHAIN) ? 1 : 0;
    for (int i = 0; i < node.childCount(); i++) {
      moves.appendOperand(out, first + i, match(node.child(i), types.child(i), depth + 1));
    }
  }

  /**
   * The test for a mask that the combiner may have shrunk. {@code EmitOperatorMatchCode} exempts a
   * single bit, and looks at the low 32 bits only.
   */
  private static @Nullable Step maskTest(PatternNode node) {
    if ((node.is("and") || node.is("or"))
        && node.childCount() == 2
        && node.child(1).symbol() instanceof Symbol.Literal mask
        && node.predicates().isEmpty()
        && node.child(1).predicates().isEmpty()
        && Integer.bitCount((int) mask.value()) != 1) {
      return new CheckStep.IsMasked(node.is("and"), mask.value());
    }
    return null;
  }

  private void captureEffects(PatternNode node, SdNode operator, int depth, List<Step> out) {
    if (node.has(MEM_OPERAND)) {
      out.add(Step.Capture.MEMORY);
    }
    if (node.has(HAS_CHAIN)) {
      slots.chained.add(record("'" + operator.name() + "' chained node", out));
      if (depth > 1 || (depth == 1 && rootHasOtherInputs())) {
        out.add(new CheckStep.Foldable());
      }
    }
    if (node.has(OUT_GLUE) && depth > 0) {
      // EmitOperatorMatchCode records the node but does not count its slot.
      String label = "'" + operator.name() + "' glue output node";
      out.add(new Step.Save(Step.SELF, label, false, slots.next()));
    }
    if (node.has(IN_GLUE) || node.has(OPTIONAL_IN_GLUE)) {
      out.add(Step.Capture.GLUE);
    }
  }

  /** Whether the root could also depend on a folded operand along some other path. */
  private boolean rootHasOtherInputs() {
    return root.symbol() instanceof SdNode node
        && (node.operandCount() > 1
            || root.is("intrinsic_wo_chain")
            || node.has(HAS_CHAIN)
            || node.has(IN_GLUE)
            || node.has(OPTIONAL_IN_GLUE));
  }
}
