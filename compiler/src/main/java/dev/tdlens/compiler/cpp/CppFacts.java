package dev.tdlens.compiler.cpp;

import dev.tdlens.compiler.cpp.action.LoweringClasses;
import dev.tdlens.compiler.cpp.action.OperationActions;
import dev.tdlens.compiler.cpp.fragment.Fragments;
import dev.tdlens.compiler.cpp.interpret.CppIndex;
import dev.tdlens.compiler.cpp.interpret.CppProgram;
import dev.tdlens.compiler.cpp.subtarget.Conditions;
import dev.tdlens.compiler.cpp.subtarget.Features;
import dev.tdlens.compiler.cpp.subtarget.SubtargetObject;
import dev.tdlens.compiler.cpp.usage.BackendNames;
import dev.tdlens.compiler.cpp.usage.Expansions;
import dev.tdlens.compiler.cpp.usage.OpcodeUses;
import dev.tdlens.compiler.cpp.value.TypeLibrary;
import dev.tdlens.compiler.dag.Assumptions;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.logic.Logic;
import dev.tdlens.compiler.machine.DefGroup;
import dev.tdlens.compiler.machine.Feature;
import dev.tdlens.compiler.machine.Target;
import dev.tdlens.compiler.machine.node.Opcode;
import dev.tdlens.compiler.machine.type.TypeSystem;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.release.LlvmRelease;
import dev.tdlens.grammar.cpp.CppOutline;
import dev.tdlens.grammar.text.DirectiveComment;
import dev.tdlens.grammar.text.SourceFile;
import dev.tdlens.grammar.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The way in to all that a backend's C++ says: when predicates hold, which constants they accept,
 * and which operations are legal. Each part is worked out on first use. Any thread may use it.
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
  private final CppFiles.Found cpp;
  private final Features features;
  private final Lazy<CppProgram> backend;
  private final Lazy<Conditions> conditions;
  private final Lazy<Fragments> fragments;
  private final Lazy<LoweringClasses> classes;
  private final Lazy<OperationActions> actions;
  private final Lazy<CppIndex> folder;
  private final Lazy<OpcodeUses> uses;
  private final Lazy<Expansions> expansions;
  private final Lazy<BackendNames> names;

  CppFacts(
      Target target,
      List<Def> predicates,
      CppFiles.Found cpp,
      Map<String, Map<String, String>> overrides) {
    types = target.types();
    this.cpp = cpp;
    String name = target.def().name();
    features = new Features(target.features(), logic);

    Set<String> registerClasses =
        target.defs(DefGroup.REGISTER_CLASSES).stream().map(Def::name).collect(Collectors.toSet());
    release = target.release();
    backend = new Lazy<>(monitor -> backend(name, predicates, monitor));
    conditions = new Lazy<>(monitor -> new Conditions(backend.get(monitor), features));
    fragments = new Lazy<>(monitor -> new Fragments(backend.get(monitor)));
    classes =
        new Lazy<>(
            monitor -> new LoweringClasses(backend.get(monitor), registerClasses, this::defining));
    actions =
        new Lazy<>(
            monitor ->
                new OperationActions(classes.get(monitor), types, release, overrides, monitor));
    folder =
        new Lazy<>(monitor -> backend.get(monitor).index().with(outlines(cpp.others(), monitor)));
    uses =
        new Lazy<>(
            monitor ->
                new OpcodeUses(
                    folder.get(monitor),
                    backend.get(monitor).index(),
                    classes.get(monitor)::isForeign));
    List<Feature> declared = target.features();
    names = new Lazy<>(monitor -> new BackendNames(folder.get(monitor), declared));
    expansions = new Lazy<>(monitor -> new Expansions(folder.get(monitor)));
  }

  /** The other files of the folder that define a function or a macro of some name. */
  private List<CppOutline> defining(String name) {
    return cpp.others().stream()
        .filter(entry -> entry.file().text().contains(name))
        .map(CppFiles.Entry::outline)
        .filter(
            outline ->
                outline.macros().contains(name)
                    || outline.functions().stream().anyMatch(each -> each.name().equals(name)))
        .toList();
  }

  private static List<CppOutline> outlines(List<CppFiles.Entry> entries, Monitor monitor) {
    List<CppOutline> outlines = new ArrayList<>();
    for (CppFiles.Entry entry : entries) {
      monitor.checkCancelled();
      outlines.add(entry.outline());
    }
    return outlines;
  }

  private CppProgram backend(String target, List<Def> predicates, Monitor monitor) {
    CppIndex index = new CppIndex(target, outlines(cpp.usual(), monitor));
    SubtargetObject subtarget = new SubtargetObject(features, predicates, index, logic);
    return new CppProgram(logic, index, subtarget, subtarget.names(), new TypeLibrary(types));
  }

  /**
   * Does the long work that the rules need, which is to scan the files and to run the constructors.
   * If it is cancelled, whoever asks next does it again.
   */
  public void prepare(Monitor monitor) {
    actions.get(monitor);
    uses.get(monitor);
    expansions.get(monitor);
  }

  /**
   * The files of the lowering, the selector and the subtarget, with the headers that they include.
   */
  public List<SourceFile> files() {
    return cpp.usual().stream().map(CppFiles.Entry::file).toList();
  }

  /** The {@code // tdlens:} comments in the C++ beside the root. */
  public List<DirectiveComment> directiveComments() {
    return folder().outlines().stream()
        .flatMap(outline -> outline.code().directiveComments().stream())
        .toList();
  }

  public TypeSystem types() {
    return types;
  }

  public LlvmRelease release() {
    return release;
  }

  public Features features() {
    return features;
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

  /** The definitions in all the C++ beside the root. */
  public CppIndex folder() {
    return folder.get();
  }

  public BackendNames names() {
    return names.get();
  }

  public Expansions expansions() {
    return expansions.get();
  }

  /** The case for an opcode such as {@code ISD::ADD} in the selector's {@code Select}. */
  public Optional<Span> selectCase(Opcode opcode) {
    return uses().selectCase(opcode);
  }

  /** Whether it may serve the next edit too, given that its files and records are the same. */
  boolean isReusable() {
    return logic.size() <= MAX_CONDITIONS;
  }
}
