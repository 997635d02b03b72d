package dev.tdlens.compiler.machine;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.machine.fault.Rejection;
import dev.tdlens.compiler.machine.register.RegisterBank;
import dev.tdlens.compiler.machine.register.RegisterClass;
import dev.tdlens.compiler.machine.type.HardwareMode;
import dev.tdlens.compiler.machine.type.TypeSystem;
import dev.tdlens.compiler.record.DagValue;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.ListValue;
import dev.tdlens.compiler.record.Records;
import dev.tdlens.compiler.record.StringValue;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.compiler.release.LlvmRelease;
import dev.tdlens.compiler.release.PatternTrait;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The machine that a root describes: its types, registers, nodes, instructions and features, as
 * declared. What patterns imply, such as an instruction's inferred flags, is not here. It is
 * immutable and any thread may use it. A malformed def is absent from what it finds, and {@link
 * #diagnostics} says why.
 */
public final class Target {
  /** Shared subtrees can make a small dag value an enormous tree. */
  private static final int MAX_SEARCHED = 1 << 20;

  private final Def def;
  private final Records records;

  private final Catalog catalog;
  private final List<Diagnostic> diagnostics;
  private @Nullable List<Def> intrinsicsById;
  private final Map<Def, Integer> intrinsicIds = new HashMap<>();
  private @Nullable List<Feature> features;

  Target(Def def, Records records, Catalog catalog, List<Diagnostic> diagnostics) {

    this.def = def;
    this.records = records;

    this.catalog = catalog;
    this.diagnostics = diagnostics;
  }

  public Def def() {
    return def;
  }

  public Records records() {
    return records;
  }

  public LlvmRelease release() {
    return catalog.release();
  }

  /** The same object for as long as edits leave the meaning of unchanged defs alone. */
  public TypeSystem types() {
    return catalog.types();
  }

  public RegisterBank registers() {
    return catalog.registers();
  }

  /**
   * What is wrong with the target's own def, or with its types, registers, nodes and instructions.
   */
  public List<Diagnostic> diagnostics() {
    return diagnostics;
  }

  /** The defs of a group, in ID order. */
  public List<Def> defs(DefGroup group) {
    return records.derivedFrom(group.className());
  }

  /** What a def means in a pattern. To be called under {@link Rejection#attempt}. */
  public Symbol.Defined classify(Def named) {
    return catalog.symbol(named);
  }

  /** What a def means as a leaf, which for an operator is mostly nothing. May reject it too. */
  public Atom classifyAsLeaf(Def named) {
    return catalog.atom(named);
  }

  /** What a def means in a pattern; null if it is malformed. */
  public Symbol.@Nullable Defined symbol(Def named) {
    return Rejection.attempt(() -> catalog.symbol(named), reportedElsewhere -> {});
  }

  /** What a def means in an operand list; null if it cannot stand there. */
  public @Nullable OperandType operandType(Def named) {
    return Rejection.attempt(() -> catalog.operandType(named), reportedElsewhere -> {});
  }

  /** The register class of an operand in a hardware mode; null if it has none there. */
  public @Nullable RegisterClass registerClassOf(OperandType operand, int mode) {
    Def held = operand.registerClass();
    if (held != null && held.isA("RegClassByHwMode")) {
      Map<Integer, Def> byMode = types().objectsByMode(held);
      held = byMode.getOrDefault(mode, byMode.get(HardwareMode.DEFAULT));
    }
    return held == null ? null : registers().registerClass(held);
  }

  public @Nullable SdNode findNode(String name) {
    return find(DefGroup.NODES, name) instanceof SdNode node ? node : null;
  }

  public @Nullable Instruction findInstruction(String name) {
    return find(DefGroup.INSTRUCTIONS, name) instanceof Instruction instruction
        ? instruction
        : null;
  }

  private @Nullable Symbol find(DefGroup group, String name) {
    Def named = records.find(group.className(), name);
    return named == null ? null : symbol(named);
  }

  /** The nodes, in ID order. */
  public List<SdNode> nodes() {
    return readAll(
        defs(DefGroup.NODES), each -> classify(each) instanceof SdNode node ? node : null);
  }

  /** The instructions, in ID order. */
  public List<Instruction> instructions() {
    return readAll(
        defs(DefGroup.INSTRUCTIONS), each -> classify(each) instanceof Instruction it ? it : null);
  }

  /** The subtarget features, in ID order. */
  public synchronized List<Feature> features() {
    if (features == null) {
      features = readAll(records.derivedFrom("SubtargetFeature"), Feature::read);
    }
    return features;
  }

  private static <T> List<T> readAll(List<Def> defs, Function<Def, @Nullable T> reader) {
    List<T> all = new ArrayList<>(defs.size());
    for (Def each : defs) {
      T read = Rejection.attempt(() -> reader.apply(each), reportedElsewhere -> {});
      if (read != null) {
        all.add(read);
      }
    }
    return Collections.unmodifiableList(all);
  }

  /** The names of the features that {@code -mcpu} turns on; empty if there is no such processor. */
  public Optional<List<String>> featuresOfProcessor(String name) {
    return records().derivedFrom("Processor").stream()
        .filter(
            processor ->
                processor.find("Name") instanceof StringValue own && own.value().equals(name))
        .findFirst()
        .map(
            processor ->
                processor.find("Features") instanceof ListValue listed
                    ? listed.elements()
                    : List.<Value>of())
        .map(
            listed ->
                features().stream()
                    .filter(each -> listed.contains(each.def()))
                    .map(Feature::name)
                    .toList());
  }

  /** The number, from 1, by which a DAG names an intrinsic. */
  public synchronized int idOf(Intrinsic intrinsic) {
    numberIntrinsics();
    return intrinsicIds.getOrDefault(intrinsic.def(), 0);
  }

  public synchronized @Nullable Intrinsic intrinsicWithId(long id) {
    List<Def> all = numberIntrinsics();
    return id >= 1 && id <= all.size() && symbol(all.get((int) id - 1)) instanceof Intrinsic found
        ? found
        : null;
  }

  private List<Def> numberIntrinsics() {
    if (intrinsicsById == null) {
      intrinsicsById =
          readAll(records.toNumber("Intrinsic"), this::withSortKey).stream()
              .sorted(Comparator.comparing(Map.Entry::getKey))
              .map(Map.Entry::getValue)
              .toList();
      intrinsicsById.forEach(each -> intrinsicIds.put(each, intrinsicIds.size() + 1));
    }
    return intrinsicsById;
  }

  private Map.Entry<String, Def> withSortKey(Def intrinsic) {
    String prefix = intrinsic.string("TargetPrefix");
    boolean oneGroup = release().has(PatternTrait.INTRINSICS_BY_NAME) && !prefix.isEmpty();
    return Map.entry((oneGroup ? "target" : prefix) + " " + Intrinsic.irName(intrinsic), intrinsic);
  }

  /** A def's name as C++ has it: after its {@code Namespace}, and numbered if it is anonymous. */
  public String cppName(Def named) {
    String namespace = named.find("Namespace") instanceof StringValue text ? text.value() : "";
    return (namespace.isEmpty() ? "" : namespace + "::") + records.nameOf(named);
  }

  /** An instruction's name in the table, which has its {@code ::} even without a namespace. */
  public String opcodeName(Instruction instruction) {
    String name = cppName(instruction.def());
    return name.contains("::") ? name : "::" + name;
  }

  /** Whether a tree mentions {@code null_frag}, which switches its pattern off. */
  public static boolean isDisabled(DagValue tree) {
    Deque<Value> pending = new ArrayDeque<>();
    pending.add(tree);
    for (int seen = 0; seen < MAX_SEARCHED && !pending.isEmpty(); seen++) {
      Value value = pending.removeLast();
      if (value instanceof DagValue dag && dag.operator() instanceof Def operator) {
        pending.add(operator);
        for (int i = 0; i < dag.size(); i++) {
          pending.add(dag.argument(i));
        }
      } else if (value instanceof Def named && named.isNamed("null_frag")) {
        return true;
      }
    }
    return false;
  }
}
