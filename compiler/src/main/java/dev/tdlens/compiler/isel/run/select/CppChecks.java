package dev.tdlens.compiler.isel.run.select;

import dev.tdlens.compiler.cpp.Subtarget;
import dev.tdlens.compiler.cpp.fragment.ComplexPatterns;
import dev.tdlens.compiler.dag.Assumptions;
import dev.tdlens.compiler.dag.Detail;
import dev.tdlens.compiler.dag.Edge;
import dev.tdlens.compiler.dag.Node;
import dev.tdlens.compiler.isel.matcher.CheckStep;
import dev.tdlens.compiler.machine.ComplexPattern;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.NodePredicate;
import dev.tdlens.compiler.machine.Target;
import dev.tdlens.compiler.machine.node.Opcode;
import dev.tdlens.compiler.machine.type.HardwareMode;
import dev.tdlens.compiler.machine.type.ModeCondition;
import dev.tdlens.compiler.machine.type.ValueType;
import dev.tdlens.compiler.record.Def;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for the C++ that a table calls, for one subtarget: it is evaluated if possible, and
 * else assumed. What holds of the subtarget is worked out once. One thread uses it.
 */
public final class CppChecks {
  private static final int CODE_SHOWN = 90;
  private static final int UNKNOWN = -1;

  private final Target target;
  private final Subtarget subtarget;
  private final Assumptions assumptions;
  private final IdentityHashMap<CheckStep.Requirement, Boolean> met = new IdentityHashMap<>();
  private final Map<Def, Opcode> opcodes = new HashMap<>();
  private final AssumptionNames names;
  private final Map<Def, String> keys = new HashMap<>();
  private final Set<ComplexPattern> passing;
  private final Set<ComplexPattern> needed;
  private int mode = UNKNOWN;
  private @Nullable ValueType pointerType;

  /** The passing complex patterns accept each value on which their C++ cannot be read. */
  public CppChecks(
      Target target, Subtarget subtarget, Assumptions assumptions, Set<ComplexPattern> passing) {
    this.passing = passing;
    needed = new HashSet<>(passing);
    this.target = target;
    this.subtarget = subtarget;
    this.assumptions = assumptions;
    names = new AssumptionNames(target.records(), assumptions.givenNames());
  }

  public Target target() {
    return target;
  }

  public Subtarget subtarget() {
    return subtarget;
  }

  public Assumptions assumptions() {
    return assumptions;
  }

  /** The ID of the first hardware mode that holds. */
  public int mode() {
    if (mode == UNKNOWN) {
      mode =
          target.types().modes().stream()
              .filter(this::holds)
              .mapToInt(HardwareMode::id)
              .findFirst()
              .orElse(HardwareMode.DEFAULT);
    }
    return mode;
  }

  /** Takes a hardware mode that is known from elsewhere. */
  public void enterMode(int id) {
    mode = id;
  }

  /** Takes a width of pointers that is known from elsewhere. */
  public void usePointersOf(int bits) {
    pointerType = type("i" + bits);
  }

  /** What {@code iPTR} becomes. */
  public ValueType pointerType() {
    if (pointerType == null) {
      pointerType = Pointers.typeIn(target, subtarget, mode()).orElseGet(() -> type("i32"));
    }
    return pointerType;
  }

  /** A type that every target has. */
  public ValueType type(String name) {
    return Objects.requireNonNull(target.types().named(name), name);
  }

  String nameOf(Def def) {
    return target.records().nameOf(def);
  }

  /** The opcode of a node that has been selected as an instruction. */
  Opcode opcodeOf(Instruction instruction) {
    return opcodes.computeIfAbsent(instruction.def(), def -> Opcode.named(nameOf(def)));
  }

  boolean meets(CheckStep.Requirement requirement) {
    return met.computeIfAbsent(requirement, this::holds);
  }

  private boolean holds(CheckStep.Requirement requirement) {
    for (Def predicate : requirement.predicates()) {
      if (!holds(predicate)) {
        return false;
      }
    }
    ModeCondition modes = requirement.mode();
    if (modes == null) {
      return true;
    }
    HardwareMode required = modes.required();
    return required == null ? modes.excluded().stream().noneMatch(this::holds) : holds(required);
  }

  private boolean holds(HardwareMode mode) {
    return subtarget.holdsMode(mode.def());
  }

  private boolean holds(Def predicate) {
    String name = nameOf(predicate);
    return assumptions.given(name).isPresent()
        ? assumptions.assume(name, false, () -> "a subtarget predicate that the run was given")
        : subtarget.holds(predicate);
  }

  /** The operands are those of a fragment that sets {@code PredicateCodeUsesOperands}. */
  boolean accepts(NodePredicate predicate, Edge value, List<Edge> operands) {
    return reads(predicate, value, operands)
        .orElseGet(
            () ->
                assumptions.assume(
                    keys.computeIfAbsent(predicate.def(), def -> names.of(predicate)),
                    false,
                    () -> "a node predicate in opaque C++: " + excerpt(predicate.code())));
  }

  /** As {@link #accepts}, but empty where that would be an assumption. */
  Optional<Boolean> reads(NodePredicate predicate, Edge value, List<Edge> operands) {
    boolean builtIn = BuiltInChecks.hold(predicate, value, target.types());
    return !builtIn || predicate.code().isEmpty()
        ? Optional.of(builtIn)
        : subtarget.test(predicate.def(), value, operands);
  }

  private static String excerpt(String code) {
    String line = code.replaceAll("//.*", "").strip().replaceAll("\\s+", " ");
    return line.length() <= CODE_SHOWN ? line : line.substring(0, CODE_SHOWN) + "...";
  }

  /** What the function of a complex pattern says of a value; empty if it is opaque. */
  Optional<ComplexPatterns.Answer> ask(ComplexPattern complex, Edge value, Node parent, Node root) {
    if (value.node().detail() instanceof Detail.Argument any && !any.acceptedBy().isEmpty()) {
      return Optional.empty();
    }
    List<Edge> inputs = new ArrayList<>();
    if (complex.wantsRoot()) {
      inputs.add(root.result(0));
    }
    if (complex.wantsParent()) {
      inputs.add(parent.result(0));
    }
    inputs.add(value);
    return subtarget.ask(complex, inputs);
  }

  private String keyOf(ComplexPattern complex) {
    return keys.computeIfAbsent(complex.def(), def -> names.of(complex));
  }

  /** What the run was told of a complex pattern, which beats what its C++ says. */
  Optional<Boolean> given(ComplexPattern complex) {
    return assumptions.given(keyOf(complex));
  }

  /** Whether a complex pattern whose C++ cannot be read passes, if that is settled. */
  Optional<Boolean> settled(ComplexPattern complex) {
    return given(complex).or(() -> Optional.of(true).filter(yes -> passing.contains(complex)));
  }

  /** The complex patterns that pass, and those without which a node has had no match so far. */
  public Set<ComplexPattern> needed() {
    return needed;
  }

  /** Lists what was taken for granted of a complex pattern, once that is known to count. */
  void list(ComplexPattern complex, boolean granted) {
    if (granted) {
      needed.add(complex);
    }
    assumptions.assume(
        keyOf(complex),
        needed.contains(complex),
        () -> "a complex pattern, matched by " + complex.function());
  }
}
