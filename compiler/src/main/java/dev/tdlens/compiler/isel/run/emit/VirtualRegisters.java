package dev.tdlens.compiler.isel.run.emit;

import dev.tdlens.compiler.dag.Dag;
import dev.tdlens.compiler.dag.Detail;
import dev.tdlens.compiler.dag.Edge;
import dev.tdlens.compiler.dag.Node;
import dev.tdlens.compiler.isel.run.emit.MachineOperand.Flag;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.machine.register.RegisterClass;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives the values of a DAG their machine operands, and virtual registers their classes. */
final class VirtualRegisters {
  private final Map<Edge, MachineOperand> operands = new HashMap<>();
  private final Map<String, RegisterClass> classes = new HashMap<>();

  /** The names that the input already uses. */
  private final Set<String> reserved = new HashSet<>();

  private int next;

  VirtualRegisters(Dag dag) {
    for (Node node : dag.nodes()) {
      if (node.detail() instanceof Detail.Register register) {
        reserved.add(register.name());
      }
    }
  }

  MachineOperand fresh() {
    while (reserved.contains("%" + next)) {
      next++;
    }
    return MachineOperand.of("%" + next++, Flag.VIRTUAL);
  }

  MachineOperand of(Edge value) {
    return operands.computeIfAbsent(value, this::create);
  }

  private MachineOperand create(Edge value) {
    Node node = value.node();
    Detail detail = node.detail();
    if (detail instanceof Detail.Argument argument) {
      return MachineOperand.of("%" + argument.name(), Flag.VIRTUAL);
    } else if (detail instanceof Detail.Register register) {
      return named(register);
    } else if (detail instanceof Detail.Constant constant && node.isInline()) {
      return MachineOperand.of(Long.toString(constant.value()));
    } else if (node.isInline()) {
      return MachineOperand.of(detail.suffix().isEmpty() ? node.title() : detail.suffix());
    }
    MachineOperand copied = sourceOf(node);
    return copied != null && copied.is(Flag.VIRTUAL) ? copied : fresh();
  }

  /** The register that a {@code CopyFromReg} of a dump reads. */
  static @Nullable MachineOperand sourceOf(Node node) {
    return node.is(Isd.COPY_FROM_REG)
            && node.operands().size() > 1
            && node.operands().get(1).node().detail() instanceof Detail.Register register
        ? named(register)
        : null;
  }

  static MachineOperand named(Detail.Register register) {
    if (register.equals(Detail.Register.NONE)) {
      return MachineOperand.of(register.name());
    }
    return MachineOperand.of(
        register.name(), register.name().startsWith("%") ? Flag.VIRTUAL : Flag.PHYSICAL);
  }

  @Nullable RegisterClass classOf(MachineOperand register) {
    return classes.get(register.text());
  }

  /** Narrows a register's class if need be. False if the classes share no register. */
  boolean constrain(MachineOperand register, @Nullable RegisterClass wanted) {
    if (wanted == null || !register.is(Flag.VIRTUAL)) {
      return true;
    }
    RegisterClass current = classes.get(register.text());
    if (current != null && Collections.disjoint(current.members(), wanted.members())) {
      return false;
    } else if (current == null || !wanted.members().containsAll(current.members())) {
      classes.put(register.text(), wanted);
    }
    return true;
  }

  /** Each register's class, as MIR spells it. */
  Map<String, String> classNames() {
    Map<String, String> names = new HashMap<>();
    classes.forEach(
        (register, of) -> names.put(register, of.def().name().toLowerCase(Locale.ROOT)));
    return Map.copyOf(names);
  }
}
