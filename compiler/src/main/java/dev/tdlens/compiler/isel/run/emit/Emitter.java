package dev.tdlens.compiler.isel.run.emit;

import static dev.tdlens.compiler.isel.run.emit.MachineInstruction.COPY;
import static dev.tdlens.compiler.isel.run.emit.MachineInstruction.INDEX_PREFIX;
import static dev.tdlens.compiler.isel.run.emit.MachineInstruction.INSERT_SUBREG;
import static dev.tdlens.compiler.isel.run.emit.MachineInstruction.REG_SEQUENCE;
import static dev.tdlens.compiler.isel.run.emit.MachineInstruction.SUBREG_TO_REG;

import dev.tdlens.compiler.dag.Dag;
import dev.tdlens.compiler.dag.Detail;
import dev.tdlens.compiler.dag.Edge;
import dev.tdlens.compiler.dag.Node;
import dev.tdlens.compiler.isel.pattern.tree.PatternSet;
import dev.tdlens.compiler.isel.run.emit.MachineOperand.Flag;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.Target;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.machine.register.RegisterClass;
import dev.tdlens.compiler.machine.type.ValueType;
import dev.tdlens.compiler.record.Def;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns a selected DAG into machine instructions in SSA form. */
public final class Emitter {
  private final PatternSet patterns;
  private final Target target;
  private final int mode;
  private final VirtualRegisters registers;
  private final List<MachineInstruction> code = new ArrayList<>();
  private final Set<String> liveIn = new HashSet<>();
  private final Set<String> liveOut = new HashSet<>();

  private Emitter(Dag dag, PatternSet patterns, int mode) {
    this.patterns = patterns;
    this.target = patterns.target();
    this.mode = mode;
    registers = new VirtualRegisters(dag);
  }

  public static MachineBlock emit(Dag dag, PatternSet patterns, int mode) {
    Emitter emitter = new Emitter(dag, patterns, mode);
    Schedule.of(dag).forEach(emitter::emit);
    for (Edge root : dag.roots()) {
      if (!root.isChain() && !root.isGlue()) {
        emitter.liveOut.add(emitter.registers.of(root).text());
      }
    }
    return new MachineBlock(
        List.copyOf(emitter.code),
        emitter.registers.classNames(),
        Set.copyOf(emitter.liveIn),
        Set.copyOf(emitter.liveOut));
  }

  private void emit(Node node) {
    Instruction instruction = node.instruction();
    List<Edge> values = MachineSignature.valuesOf(node);
    if (instruction != null) {
      if (!emitGeneric(node, values)) {
        emitInstruction(node, instruction, values);
      }
    } else if (node.is(Isd.COPY_TO_REG) && values.size() == 2) {
      MachineOperand to = registers.of(values.get(0));
      liveOut.add(to.text());
      code.add(MachineInstruction.copy(to, registers.of(values.get(1))));
    } else if (node.is(Isd.COPY_FROM_REG) || node.is(Isd.REGISTER)) {
      MachineOperand source = VirtualRegisters.sourceOf(node);
      if (source != null && !source.is(Flag.VIRTUAL)) {
        code.add(MachineInstruction.copy(define(node, null), source));
      } else {
        liveIn.add(registers.of(node.result(0)).text());
      }
    }
  }

  /** The register of a node's first result; without a class, it gets the largest for its type. */
  private MachineOperand define(Node node, @Nullable RegisterClass given) {
    MachineOperand register = registers.of(node.result(0));
    registers.constrain(register, given == null ? classFor(node.types().get(0)) : given);
    return register.with(Flag.DEF);
  }

  private @Nullable RegisterClass classFor(ValueType type) {
    return target.registers().classes().stream()
        .filter(each -> each.types().stream().anyMatch(set -> set.in(mode).contains(type)))
        .max(Comparator.comparingInt(each -> each.members().size()))
        .orElse(null);
  }

  /** The target-independent instructions, whose operands name classes and sub-registers. */
  private boolean emitGeneric(Node node, List<Edge> values) {
    List<MachineOperand> operands = new ArrayList<>(values.stream().map(registers::of).toList());
    String opcode = node.opcode().name();
    if (opcode.equals("COPY_TO_REGCLASS") && values.size() == 2) {
      code.add(
          MachineInstruction.copy(define(node, classNumbered(values.get(1))), operands.get(0)));
      return true;
    } else if (opcode.equals("EXTRACT_SUBREG") && values.size() == 2) {
      code.add(
          MachineInstruction.copy(
              define(node, null), operands.get(0).part(indexNumbered(values.get(1)))));
      return true;
    } else if ((opcode.equals(INSERT_SUBREG) || opcode.equals(SUBREG_TO_REG))
        && values.size() >= 2) {
      int last = values.size() - 1;
      operands.set(last, MachineOperand.of(INDEX_PREFIX + indexNumbered(values.get(last))));
      operands.set(
          0, operands.get(0).tied(opcode.equals(INSERT_SUBREG) ? 0 : MachineOperand.UNTIED));
      operands.add(
          0,
          define(node, opcode.equals(INSERT_SUBREG) ? registers.classOf(operands.get(0)) : null));
    } else if (opcode.equals(REG_SEQUENCE) && values.size() % 2 == 1) {
      for (int i = 2; i < values.size(); i += 2) {
        operands.set(i, MachineOperand.of(INDEX_PREFIX + indexNumbered(values.get(i))));
      }
      operands.set(0, define(node, classNumbered(values.get(0))));
    } else if (opcode.equals(COPY) || opcode.equals(MachineInstruction.IMPLICIT_DEF)) {
      operands.add(0, define(node, null));
    } else {
      return false;
    }
    code.add(new MachineInstruction(opcode, Set.of(), List.copyOf(operands)));
    return true;
  }

  private @Nullable RegisterClass classNumbered(Edge id) {
    return target.registers().classes().stream()
        .filter(each -> target.registers().classNumber(each.def()) == id.integer().orElse(-1))
        .findFirst()
        .orElse(null);
  }

  private String indexNumbered(Edge id) {
    return target.records().derivedFrom("SubRegIndex").stream()
        .filter(each -> target.registers().indexNumber(each) == id.integer().orElse(-1))
        .map(Def::name)
        .findFirst()
        .orElseGet(() -> registers.of(id).text());
  }

  private void emitInstruction(Node node, Instruction instruction, List<Edge> values) {
    MachineSignature signature = MachineSignature.of(instruction, target, mode);
    List<MachineOperand> operands = new ArrayList<>();
    int result = 0;
    for (MachineSignature.Slot slot : signature.slots().subList(0, signature.defs())) {
      boolean produced = !slot.type().hasDefault() && isValue(node, result);
      MachineOperand register = produced ? registers.of(node.result(result++)) : registers.fresh();
      registers.constrain(register, slot.registerClass());
      operands.add(register.with(Flag.DEF));
    }
    for (Edge value : values) {
      operands.add(inClass(registers.of(value), signature.classAt(operands.size())));
    }
    for (Instruction.Tie tie : instruction.ties()) {
      if (tie.output() < signature.defs() && tie.input() < operands.size()) {
        operands.set(tie.input(), operands.get(tie.input()).tied(tie.output()));
      }
    }
    List<MachineInstruction> readers = addImplicit(node, instruction, result, operands);
    code.add(
        MachineInstruction.of(
            node.opcode().name(), instruction, patterns.flagsOf(instruction), operands));
    code.addAll(readers);
  }

  private static boolean isValue(Node node, int result) {
    return result < node.types().size()
        && !node.result(result).isChain()
        && !node.result(result).isGlue();
  }

  /** A register of a class that has nothing in common with the wanted one is copied across. */
  private MachineOperand inClass(MachineOperand operand, @Nullable RegisterClass wanted) {
    if (registers.constrain(operand, wanted)) {
      return operand;
    }
    MachineOperand copy = registers.fresh();
    registers.constrain(copy, wanted);
    code.add(MachineInstruction.copy(copy, operand));
    return copy;
  }

  /** Adds {@code Defs} and {@code Uses}, and returns the copies for results that are in Defs. */
  private List<MachineInstruction> addImplicit(
      Node node, Instruction instruction, int firstResult, List<MachineOperand> operands) {
    List<MachineInstruction> copies = new ArrayList<>();
    int result = firstResult;
    for (Def def : instruction.implicitDefs()) {
      MachineOperand register = VirtualRegisters.named(Detail.Register.physical(def.name()));
      boolean read = isValue(node, result) && node.result(result).useCount() > 0;
      if (read) {
        copies.add(MachineInstruction.copy(registers.of(node.result(result)), register));
      }
      result++;
      Edge glue = node.glueResult();
      MachineOperand written = register.with(Flag.DEF).with(Flag.IMPLICIT);
      operands.add(
          read || (glue != null && glue.useCount() > 0) ? written : written.with(Flag.DEAD));
    }
    for (Def use : instruction.def().defs("Uses")) {
      operands.add(
          VirtualRegisters.named(Detail.Register.physical(use.name())).with(Flag.IMPLICIT));
    }
    return copies;
  }
}
