package dev.tdlens.compiler.cpp;

import dev.tdlens.compiler.cpp.action.LoweringClasses;
import dev.tdlens.compiler.cpp.action.OperationActions;
import dev.tdlens.compiler.cpp.fragment.Fragments;
import dev.tdlens.compiler.cpp.interpret.CppIndex;
import dev.tdlens.compiler.cpp.interpret.CppProgram;
import dev.tdlens.compiler.cpp.subtarget.Conditions;
import dev.tdlens.compiler.cpp.subtarget.Features;
import dev.tdlens.compiler.cpp.subtarget.SubtargetObject;
import dev.tdlens.compiler.cpp.usage.OpcodeUses;
import dev.tdlens.compiler.cpp.value.MvtLibrary;
import dev.tdlens.compiler.dag.Assumptions;
import dev.tdlens.compiler.logic.Logic;
import dev.tdlens.compiler.machine.DefGroup;
import dev.tdlens.compiler.machine.Target;
import dev.tdlens.compiler.machine.node.Opcode;
import dev.tdlens.compiler.machine.type.TypeSystem;
import dev.tdlens.compiler.machine.type.ValueType;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.release.LlvmRelease;
import dev.tdlens.grammar.text.DirectiveComment;
import dev.tdlens.grammar.text.SourceFile;
import dev.tdlens.grammar.text.Span;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * All that a backend's C++ says, each part worked out on first use. Any thread may use it.
 *
 * <p>Edits that change neither the C++ nor the target's features and types leave the same object.
 * Conditions of different objects must not be mixed, so a cache of them is keyed on this one.
 */
public final class CppFacts {
  /** How many conditions may pile up over many edits before the reader starts afresh. */
  private static final int MAX_CONDITIONS = 1_000_000;

  private final Logic logic = new Logic();
  private final TypeSystem types;
  private final LlvmRelease release;
  private final List<SourceFile> files;
  private final Lazy<List<DirectiveComment>> directiveComments;
  private final Features features;
  private final Lazy<CppProgram> backend;
  private final Lazy<Conditions> conditions;
  private final Lazy<Fragments> fragments;
  private final Lazy<LoweringClasses> classes;
  private final Lazy<OperationActions> actions;
  private final Lazy<OpcodeUses> uses;

  CppFacts(
      Target target,
      List<Def> predicates,
      List<CppFiles.Entry> cpp,
      Map<String, Map<String, String>> overrides) {
    types = target.types();
    files = cpp.stream().map(CppFiles.Entry::file).toList();
    directiveComments =
        new Lazy<>(() -> cpp.stream().flatMap(CppFiles.Entry::directiveComments).toList());
    features = new Features(target.features(), logic);
    List<String> typeNames = typeNames(target);
    Set<String> registerClasses =
        target.defs(DefGroup.REGISTER_CLASSES).stream().map(Def::name).collect(Collectors.toSet());
    release = target.release();
    backend = new Lazy<>(() -> backend(cpp, predicates, typeNames));
    conditions = new Lazy<>(() -> new Conditions(backend.get(), features));
    fragments = new Lazy<>(() -> new Fragments(backend.get()));
    classes = new Lazy<>(() -> new LoweringClasses(backend.get(), registerClasses));
    actions = new Lazy<>(() -> new OperationActions(classes.get(), release, overrides));
    uses = new Lazy<>(() -> new OpcodeUses(backend.get().index()));
  }

  private static List<String> typeNames(Target target) {
    return target.defs(DefGroup.VALUE_TYPES).stream()
        .map(def -> target.types().named(def.isNamed("OtherVT") ? "Other" : def.name()))
        .filter(Objects::nonNull)
        .sorted(Comparator.comparingInt(ValueType::number))
        .map(ValueType::name)
        .toList();
  }

  private CppProgram backend(
      List<CppFiles.Entry> cpp, List<Def> predicates, List<String> typeNames) {
    CppIndex index = new CppIndex(cpp.stream().map(CppFiles.Entry::outline).toList());
    SubtargetObject subtarget = new SubtargetObject(features, predicates, index, logic);
    return new CppProgram(logic, index, subtarget, new MvtLibrary(typeNames));
  }

  /** The C++ files that are read. */
  public List<SourceFile> files() {
    return files;
  }

  /** The {@code // tdlens:} comments in those files. */
  public List<DirectiveComment> directiveComments() {
    return directiveComments.get();
  }

  public TypeSystem types() {
    return types;
  }

  public LlvmRelease release() {
    return release;
  }

  public Conditions conditions() {
    return conditions.get();
  }

  public Fragments fragments() {
    return fragments.get();
  }

  /** The subtarget with some features, by their {@code -mattr} names, and all that they imply. */
  public Subtarget subtarget(List<String> featureNames, Assumptions assumptions) {
    return new Subtarget(this, features, featureNames, assumptions);
  }

  /** The backend's {@code TargetLowering}: its hooks and its {@code LowerOperation}. */
  public LoweringClasses classes() {
    return classes.get();
  }

  public OperationActions actions() {
    return actions.get();
  }

  public OpcodeUses uses() {
    return uses.get();
  }

  /** The case for an opcode such as {@code ISD::ADD} in the selector's {@code Select}. */
  public Optional<Span> selectCase(Opcode opcode) {
    return uses().selectCase(opcode);
  }

  boolean isOvergrown() {
    return logic.size() > MAX_CONDITIONS;
  }

  private static final class Lazy<T> {
    private final Supplier<T> maker;
    private @Nullable T value;

    Lazy(Supplier<T> maker) {
      this.maker = maker;
    }

    synchronized T get() {
      if (value == null) {
        value = maker.get();
      }
      return value;
    }
  }
}
