package dev.tdlens.compiler.isel.matcher;

import static dev.tdlens.compiler.machine.NodeProperty.HAS_CHAIN;
import static dev.tdlens.compiler.machine.NodeProperty.IN_GLUE;
import static dev.tdlens.compiler.machine.NodeProperty.MEM_OPERAND;
import static dev.tdlens.compiler.machine.NodeProperty.OPTIONAL_IN_GLUE;
import static dev.tdlens.compiler.machine.NodeProperty.OUT_GLUE;
import static dev.tdlens.compiler.machine.NodeProperty.VARIADIC;
import static java.util.Objects.requireNonNull;

import dev.tdlens.compiler.isel.matcher.BuildStep.Shape;
import dev.tdlens.compiler.isel.pattern.tree.InstructionFlags;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.isel.pattern.tree.PatternSet;
import dev.tdlens.compiler.machine.Atom;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.OperandPairing;
import dev.tdlens.compiler.machine.Symbol;
import dev.tdlens.compiler.machine.Target;
import dev.tdlens.compiler.machine.Transform;
import dev.tdlens.compiler.machine.register.Register;
import dev.tdlens.compiler.machine.type.TypeSet;
import dev.tdlens.compiler.machine.type.ValueType;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.release.MatcherTrait;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The steps that build one entry's result from the recorded slots, and end the match. */
final class ResultSteps {
  private final PatternSet patterns;
  private final Target target;
  private final PatternEntry entry;
  private final PatternNode source;
  private final Slots slots;
  private final List<Step> out;

  ResultSteps(PatternSet patterns, PatternEntry entry, Slots slots, List<Step> out) {
    this.patterns = patterns;
    this.target = patterns.target();
    this.entry = entry;
    this.source = entry.source();
    this.slots = slots;
    this.out = out;
  }

  void append() {
    if (!slots.chained.isEmpty()) {
      out.add(new Step.MergeChains(List.copyOf(slots.chained)));
    }
    List<Integer> values = new ArrayList<>();
    emit(entry.result(), true, values);
    List<Integer> replacements = new ArrayList<>();
    int count = source.typeCount() + furtherResults().size();
    for (int i = 0; i < count; i++) {
      int value = entry.resultIndex(i);
      replacements.add(value < values.size() ? values.get(value) : 0);
    }
    int last = out.size() - 1;
    if (last >= 0
        && out.get(last) instanceof BuildStep.EmitNode node
        && canMorph(node, replacements)) {
      out.set(last, new BuildStep.MorphNode(node.shape(), node.slots()));
    } else {
      out.add(new BuildStep.Complete(entry, List.copyOf(replacements)));
    }
  }

  /** Whether the last node built has the matched node's results, each in the same place. */
  private boolean canMorph(BuildStep.EmitNode last, List<Integer> replacements) {
    for (int i = 0; i < replacements.size(); i++) {
      if (replacements.get(i) != last.fills() + i) {
        return false;
      }
    }
    Shape shape = last.shape();
    return (shape.chain() || !source.has(HAS_CHAIN)) && (shape.glueOut() || !source.has(OUT_GLUE));
  }

  /** The physical registers that the pattern sets and its result's types leave out. */
  private List<Def> furtherResults() {
    List<Def> registers = new ArrayList<>(entry.implicitResults());
    if (entry.result().symbol() instanceof Instruction root && root.implicitResult() != null) {
      registers.removeIf(root.implicitDefs().get(0)::equals);
    }
    return registers;
  }

  /** Builds a subtree, and adds the slots that then hold its values. */
  private void emit(PatternNode node, boolean isRoot, List<Integer> values) {
    String name = node.name();
    if (name != null) {
      emitNamed(node, name, values);
    } else if (node.symbol() instanceof Instruction instruction) {
      emitInstruction(node, instruction, isRoot, values);
    } else if (node.symbol() instanceof Transform transform) {
      List<Integer> input = new ArrayList<>();
      emit(node.child(0), false, input);
      fill(
          new BuildStep.ApplyTransform(transform, input.isEmpty() ? 0 : input.get(0), slots.next()),
          values);
    } else if (node.symbol() instanceof Symbol.Literal literal) {
      boolean narrow = target.release().has(MatcherTrait.SIGN_EXTENDED_INTEGERS);
      int spare = narrow ? Math.max(0, Long.SIZE - node.type(0).bits()) : 0;
      long value = literal.value() << spare >> spare;
      fill(new BuildStep.EmitInteger(value, typeOf(node, 0), null, slots.next()), values);
    } else if (node.symbol() instanceof Atom atom) {
      emitAtom(node, atom, values);
    }
  }

  private void fill(Step.Filling step, List<Integer> values) {
    out.add(step);
    values.add(slots.take(1));
  }

  private void emitNamed(PatternNode node, String name, List<Integer> values) {
    Integer yielded = slots.yielded.get(name);
    if (yielded == null && (node.is("imm") || node.is("fpimm"))) {
      fill(new BuildStep.ConvertToTarget(slots.of(name), slots.next()), values);
      return;
    }
    int first = yielded == null ? slots.of(name) : yielded;
    for (int i = 0; i < node.machineOperandCount(); i++) {
      values.add(first + i);
    }
  }

  private void emitAtom(PatternNode node, Atom atom, List<Integer> values) {
    Def registerClass = atom.registerClass();
    if (node.is(Atom.Kind.REGISTER) || node.is(Atom.Kind.ZERO_REGISTER)) {
      Register register =
          node.is(Atom.Kind.REGISTER) ? target.registers().register(atom.def()) : null;
      fill(new BuildStep.EmitRegister(register, typeOf(node, 0), slots.next()), values);
    } else if (node.is(Atom.Kind.UNDEF_TIED_INPUT)) {
      Instruction undefined = requireNonNull(target.findInstruction("IMPLICIT_DEF"));
      Shape shape = new Shape(undefined, List.of(typeOf(node, 0)), false, false, false, false, -1);
      fill(new BuildStep.EmitNode(shape, List.of(), slots.next()), values);
    } else if (node.is(Atom.Kind.SUB_REGISTER_INDEX)) {
      fill(enumerator(atom.def(), target.registers().indexNumber(atom.def())), values);
    } else if (registerClass != null && registerClass.isA("RegisterClass")) {
      fill(enumerator(registerClass, target.registers().classNumber(registerClass)), values);
    }
  }

  private BuildStep.EmitInteger enumerator(Def def, int number) {
    return new BuildStep.EmitInteger(number, target.types().setNamed("i32"), def, slots.next());
  }

  private void emitInstruction(
      PatternNode node, Instruction instruction, boolean isRoot, List<Integer> values) {
    List<Integer> operands = emitOperands(node, instruction);
    List<TypeSet> types = new ArrayList<>();
    for (int i = 0; i < node.typeCount(); i++) {
      types.add(typeOf(node, i));
    }
    if (isRoot) {
      for (Slots.PhysicalInput input : slots.physicalInputs) {
        Register register = target.registers().register(input.register());
        if (register != null) {
          out.add(new BuildStep.CopyToRegister(input.slot(), register));
        }
      }
      for (Def register : furtherResults()) {
        ValueType type = target.registers().resultTypeOf(register);
        types.add(target.types().setNamed(type == null ? "Other" : type.name()));
      }
    }
    Shape shape = shapeOf(instruction, List.copyOf(types), isRoot);
    out.add(new BuildStep.EmitNode(shape, List.copyOf(operands), slots.next()));
    for (int i = 0; i < types.size() && isValue(types.get(i).single()); i++) {
      values.add(slots.take(1));
    }
  }

  private static boolean isValue(@Nullable ValueType type) {
    return type == null || !(type.is("Other") || type.is("Glue"));
  }

  private TypeSet typeOf(PatternNode node, int value) {
    return target.types().algebra().withoutEmptyModes(node.typeSet(value));
  }

  private List<Integer> emitOperands(PatternNode node, Instruction instruction) {
    List<Integer> operands = new ArrayList<>();
    OperandPairing pairing = node.pairWith(instruction);
    while (pairing.next()) {
      if (pairing.takesDefault()) {
        patterns
            .defaultsOf(pairing.operand().type())
            .forEach(value -> emit(value, false, operands));
      } else if (pairing.hasChild()) {
        emitFirstValue(node.child(pairing.child()), operands);
      }
    }
    for (int i = pairing.child(); instruction.isVariadic() && i < node.childCount(); i++) {
      emit(node.child(i), false, operands);
    }
    return operands;
  }

  /** Of an instruction that is an operand, only the first result is passed. */
  private void emitFirstValue(PatternNode node, List<Integer> operands) {
    int keep = operands.size() + 1;
    emit(node, false, operands);
    if (node.symbol() instanceof Instruction && operands.size() > keep) {
      operands.subList(keep, operands.size()).clear();
    }
  }

  private Shape shapeOf(Instruction instruction, List<TypeSet> types, boolean isRoot) {
    boolean glued = source.treeHas(IN_GLUE) || source.treeHas(OPTIONAL_IN_GLUE);
    return new Shape(
        instruction,
        types,
        source.treeHas(HAS_CHAIN) && needsChain(instruction, isRoot),
        isRoot && (glued || !slots.physicalInputs.isEmpty()),
        isRoot && source.treeHas(OUT_GLUE),
        source.treeHas(MEM_OPERAND) && takesMemoryOperands(instruction, isRoot),
        isRoot && source.has(VARIADIC) ? source.childCount() : -1);
  }

  private boolean needsChain(Instruction instruction, boolean isRoot) {
    InstructionFlags flags = patterns.flagsOf(instruction);
    return (flags.chainInferred() ? flags.hasChain() : isRoot)
        || accessesMemory(instruction)
        || flags.hasSideEffects()
        || instruction.is("hasCtrlDep")
        || instruction.is("canFoldAsLoad");
  }

  /** The one instruction that accesses memory gets them; if there is not just one, the root. */
  private boolean takesMemoryOperands(Instruction instruction, boolean isRoot) {
    return accessCount(entry.result()) == 1 ? accessesMemory(instruction) : isRoot;
  }

  private int accessCount(PatternNode node) {
    if (!(node.symbol() instanceof Instruction instruction)) {
      return 0;
    }
    int count = accessesMemory(instruction) ? 1 : 0;
    for (int i = 0; i < node.childCount(); i++) {
      count += accessCount(node.child(i));
    }
    return count;
  }

  private boolean accessesMemory(Instruction instruction) {
    InstructionFlags flags = patterns.flagsOf(instruction);
    return flags.mayLoad() || flags.mayStore();
  }
}
