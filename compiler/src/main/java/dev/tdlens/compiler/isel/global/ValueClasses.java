package dev.tdlens.compiler.isel.global;

import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.machine.Atom;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.register.Register;
import dev.tdlens.compiler.machine.register.RegisterBank;
import dev.tdlens.compiler.machine.register.RegisterClass;
import dev.tdlens.compiler.machine.type.TypeSet;
import dev.tdlens.compiler.machine.type.ValueType;
import dev.tdlens.compiler.record.BitValue;
import dev.tdlens.compiler.record.Def;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the register class of each value in a result. GlobalISel must give every new register a
 * class, where SelectionDAG may go by the type. Any thread may use it.
 */
final class ValueClasses {
  private record PartWanted(Def whole, Def index) {}

  /**
   * What a sub-register index picks out of a class.
   *
   * @param holder the class that holds most of those parts
   * @param ofAll whether it holds one for each register
   */
  private record Parts(@Nullable RegisterClass holder, boolean ofAll) {}

  private record WholeWanted(ValueType type, Def index) {}

  private final RegisterBank registers;
  private final List<RegisterClass> declared;
  private final Map<PartWanted, Parts> parts = new ConcurrentHashMap<>();
  private final Map<WholeWanted, Optional<RegisterClass>> wholes = new ConcurrentHashMap<>();

  ValueClasses(RegisterBank registers) {
    this.registers = registers;
    declared = registers.classes();
  }

  /** The class that a def is or wraps; the first of them where it depends on the mode. */
  @Nullable RegisterClass ofAnyMode(@Nullable Def def) {
    Def inner = def != null && def.isA("RegisterOperand") ? def.def("RegClass") : def;
    if (inner != null && inner.isA("RegClassByHwMode")) {
      inner = inner.defs("Objects").stream().findFirst().orElse(null);
    }
    return inner == null ? null : registers.registerClass(inner);
  }

  /** The class that a leaf is written with, unless that depends on the mode. */
  @Nullable RegisterClass ofLeaf(PatternNode node) {
    return node.isLeaf() && node.symbol() instanceof Atom atom && atom.registerClass() != null
        ? registers.registerClass(atom.registerClass())
        : null;
  }

  /** The smallest class that holds the physical register that a leaf names. */
  RegisterClass ofRegister(PatternNode leaf) {
    ValueType type = leaf.type(0);
    return registers.classesOf(Objects.requireNonNull(leaf.def())).stream()
        .filter(each -> each.types().stream().anyMatch(set -> set.anyMatch(type::equals)))
        .min(Comparator.comparingInt(each -> each.members().size()))
        .orElseThrow(
            () -> new Skip.Stop(SkipReason.REGISTER_WITHOUT_CLASS, leaf, Importer.nameOf(leaf)));
  }

  /** The class of a node's first value. */
  RegisterClass of(PatternNode node) {
    if (node.symbol() instanceof Instruction instruction && instruction.outputCount() > 0) {
      return ofOutput(node, instruction, 0);
    }
    RegisterClass written = ofLeaf(node);
    if (written == null) {
      throw new Skip.Stop(SkipReason.NO_OPERAND_CLASS, node, node);
    }
    return written;
  }

  RegisterClass ofOutput(PatternNode node, Instruction instruction, int output) {
    return switch (instruction.name()) {
      case "REG_SEQUENCE" -> of(node.child(0));
      case "COPY_TO_REGCLASS" -> of(node.child(1));
      case "EXTRACT_SUBREG" -> ofPart(of(node.child(0)), node.child(1));
      case "INSERT_SUBREG" -> ofInsertion(node);
      case "SUBREG_TO_REG" -> ofWhole(node);
      default -> {
        RegisterClass own = ofAnyMode(instruction.operands().get(output).type().def());
        if (own == null) {
          throw new Skip.Stop(SkipReason.NO_RESULT_CLASS, node, instruction.name());
        }
        yield own;
      }
    };
  }

  /** Requires the classes of an instruction that declares none for its operands. */
  void constrain(PatternNode node, Instruction instruction) {
    switch (instruction.name()) {
      case "COPY_TO_REGCLASS", "EXTRACT_SUBREG", "REG_SEQUENCE" -> of(node);
      case "INSERT_SUBREG", "SUBREG_TO_REG" -> {
        of(node.child(node.childCount() - 2));
        of(node);
      }
      default -> {}
    }
  }

  /** Whether the class of a {@code REG_SEQUENCE}, if it is known, has each part that is filled. */
  boolean fitsSequence(PatternNode node) {
    RegisterClass whole = node.childCount() == 0 ? null : ofLeaf(node.child(0));
    for (int i = 2; whole != null && i < node.childCount(); i += 2) {
      if (node.child(i).is(Atom.Kind.SUB_REGISTER_INDEX)
          && partsOf(whole, node.child(i)).holder == null) {
        return false;
      }
    }
    return true;
  }

  /** Whether some registers of a class have a part, and others do not. */
  boolean onlySomeHave(RegisterClass whole, PatternNode index) {
    Parts found = partsOf(whole, index);
    return found.holder != null && !found.ofAll;
  }

  private RegisterClass ofInsertion(PatternNode node) {
    try {
      return of(node.child(0));
    } catch (Skip.Stop withoutClass) {
      return ofWhole(node);
    }
  }

  /** The largest class for a node that puts a part, named by its last child, into a whole. */
  private RegisterClass ofWhole(PatternNode node) {
    WholeWanted wanted = new WholeWanted(node.type(0), indexOf(node.child(node.childCount() - 1)));
    return wholes
        .computeIfAbsent(wanted, this::findWhole)
        .orElseThrow(() -> new Skip.Stop(SkipReason.NO_WHOLE_CLASS, node, Importer.nameOf(node)));
  }

  private Optional<RegisterClass> findWhole(WholeWanted wanted) {
    return declared.stream()
        .filter(each -> each.types().stream().anyMatch(set -> isJust(set, wanted.type)))
        .filter(each -> each.def().find("isAllocatable") == BitValue.ONE)
        .filter(each -> partsAt(each, wanted.index).findAny().isPresent())
        .max(Comparator.comparingLong(each -> partsAt(each, wanted.index).count()));
  }

  /** A type that depends on the mode is never taken for the plain one. */
  private static boolean isJust(TypeSet set, ValueType type) {
    return set.modes() <= 1 && set.single() == type;
  }

  private RegisterClass ofPart(RegisterClass whole, PatternNode index) {
    RegisterClass holder = partsOf(whole, index).holder;
    if (holder == null) {
      throw new Skip.Stop(SkipReason.NO_SUCH_PART, index, Importer.nameOf(index));
    }
    return holder;
  }

  private Parts partsOf(RegisterClass whole, PatternNode index) {
    return parts.computeIfAbsent(
        new PartWanted(whole.def(), indexOf(index)), wanted -> findParts(whole, wanted.index));
  }

  private Parts findParts(RegisterClass whole, Def index) {
    List<Register> all = partsAt(whole, index).toList();
    Set<Register> wanted = Set.copyOf(all);
    RegisterClass best = null;
    long most = 0;
    for (RegisterClass each : declared) {
      long held = each.members().stream().filter(wanted::contains).count();
      if (held > most
          || (held == most && best != null && each.members().size() < best.members().size())) {
        best = each;
        most = held;
      }
    }
    return new Parts(best, all.size() == whole.members().size() && most == wanted.size());
  }

  private Stream<Register> partsAt(RegisterClass whole, Def index) {
    return whole.members().stream()
        .flatMap(member -> Stream.ofNullable(registers.subRegister(member, index)));
  }

  private static Def indexOf(PatternNode node) {
    if (!node.is(Atom.Kind.SUB_REGISTER_INDEX)) {
      throw new Skip.Stop(SkipReason.NO_INDEX, node, node);
    }
    return Objects.requireNonNull(node.def());
  }
}
