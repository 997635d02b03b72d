package dev.tdlens.compiler.isel.run.emit;

import dev.tdlens.compiler.dag.Dependences;
import dev.tdlens.compiler.dag.Detail;
import dev.tdlens.compiler.dag.Edge;
import dev.tdlens.compiler.dag.Node;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.run.emit.MachineOperand.Flag;
import dev.tdlens.compiler.isel.run.select.DagSelection;
import dev.tdlens.compiler.isel.run.select.Fault;
import dev.tdlens.compiler.isel.run.select.Fault.Kind;
import dev.tdlens.compiler.isel.run.select.Match;
import dev.tdlens.compiler.isel.run.select.Selector;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.Target;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.machine.register.RegisterClass;
import dev.tdlens.compiler.machine.type.ValueType;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.grammar.text.Span;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks the outcome of selection. A fault is certain; operands made by opaque C++ are skipped. */
public final class Verifier {
  private final DagSelection selection;
  private final Target target;
  private final int mode;
  private final List<Fault> faults;

  private Verifier(DagSelection selection, Target target, int mode) {
    this.selection = selection;
    this.target = target;
    this.mode = mode;
    faults = new ArrayList<>(selection.faults());
  }

  /** The block is null when the selection is too incomplete to emit. */
  public static List<Fault> verify(
      DagSelection selection, @Nullable MachineBlock block, Target target, int mode) {
    Verifier verifier = new Verifier(selection, target, mode);
    Set<Node> seen = new HashSet<>();
    for (Node node : selection.after().topological()) {
      verifier.checkOrder(node, seen);
      verifier.check(node);
      seen.add(node);
    }
    if (block != null) {
      verifier.checkDefinitions(block);
    }
    return List.copyOf(verifier.faults);
  }

  private void checkOrder(Node node, Set<Node> earlier) {
    List<Node> inputs = node.operands().stream().map(Edge::node).toList();
    if (!earlier.containsAll(inputs) && Dependences.reachableFrom(inputs).contains(node)) {
      report(Kind.CYCLE, node, "depends on its own result.");
    }
  }

  private void check(Node node) {
    Instruction instruction = node.instruction();
    if (!Selector.isPassive(node)) {
      report(
          Kind.UNSELECTED,
          node,
          "is left unselected: unless C++ takes it, llc stops with \"Cannot select\".");
    } else if (instruction != null && !instruction.def().isA("StandardPseudoInstruction")) {
      checkOperands(node, instruction);
    }
  }

  private void checkOperands(Node node, Instruction instruction) {
    MachineSignature signature = MachineSignature.of(instruction, target, mode);
    List<Edge> values = MachineSignature.valuesOf(node);
    int wanted = signature.slots().size() - signature.defs();
    List<Edge> extra = values.subList(Math.min(wanted, values.size()), values.size());
    if (values.size() < wanted
        || !(instruction.isVariadic() || extra.stream().allMatch(Verifier::isImplicit))) {
      report(
          Kind.OPERAND_COUNT,
          node,
          "has " + values.size() + " operands, but takes " + wanted + ".");
    } else if (!selection.guessed().contains(node.id())) {
      for (int i = 0; i < wanted; i++) {
        checkOperand(node, signature.slots().get(signature.defs() + i), values.get(i));
      }
    }
  }

  /** Calls and returns carry the registers that they read after their declared operands. */
  private static boolean isImplicit(Edge value) {
    return value.node().is(Isd.REGISTER) || value.node().is(Isd.REGISTER_MASK);
  }

  private void checkOperand(Node node, MachineSignature.Slot slot, Edge value) {
    RegisterClass wanted = slot.registerClass();
    Def declared = slot.type().def();
    String passes = "gets " + value + " for $" + slot.name() + ", which ";
    if (value.node().detail() instanceof Detail.Argument || !Selector.isPassive(value.node())) {
      // A $name stands for any value, and an unselected node is a fault of its own.
      return;
    } else if (value.node().isInline()) {
      if (declared.isA("RegisterClass") && value.integer().isPresent()) {
        report(Kind.OPERAND_CLASS, node, passes + "must be a register of " + declared.name() + ".");
      }
    } else if (wanted != null && !canHold(wanted, value.type())) {
      report(
          Kind.OPERAND_CLASS,
          node,
          passes + "is in " + wanted.def().name() + " and cannot hold " + value.type() + ".");
    } else if (wanted == null
        && declared.isSet("OperandType")
        && declared.string("OperandType").equals("OPERAND_IMMEDIATE")) {
      report(Kind.OPERAND_CLASS, node, passes + "must be an immediate.");
    }
  }

  private boolean canHold(RegisterClass registerClass, ValueType type) {
    return type.is("Untyped")
        || registerClass.types().stream()
            .flatMap(set -> set.in(mode).stream())
            .anyMatch(held -> held.bits() == type.bits() || held.is("Untyped") || held.bits() == 0);
  }

  private void checkDefinitions(MachineBlock block) {
    Set<String> defined = new HashSet<>(block.liveIn());
    for (int at = 0; at < block.instructions().size(); at++) {
      List<MachineOperand> operands = block.instructions().get(at).operands();
      for (MachineOperand use : operands) {
        if (use.is(Flag.VIRTUAL) && use.isRead() && defined.add(use.text())) {
          String message =
              "`" + block.line(at) + "` reads " + use.text() + " before it is defined.";
          faults.add(new Fault(Kind.USE_BEFORE_DEF, message, null));
        }
      }
      operands.stream().filter(o -> o.is(Flag.DEF)).forEach(def -> defined.add(def.text()));
    }
  }

  private void report(Kind kind, Node node, String problem) {
    Span pattern =
        selection.matches().stream()
            .filter(match -> match.nodeId() == node.id())
            .map(Match::entry)
            .flatMap(entry -> entry.map(PatternEntry::span).stream())
            .findFirst()
            .orElse(null);
    faults.add(new Fault(kind, "`" + node + "` " + problem, pattern));
  }
}
