package dev.tdlens.compiler.isel.pattern;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.isel.pattern.expand.CompiledDef;
import dev.tdlens.compiler.isel.pattern.expand.DefCompiler;
import dev.tdlens.compiler.isel.pattern.expand.Form;
import dev.tdlens.compiler.isel.pattern.infer.Compilation;
import dev.tdlens.compiler.isel.pattern.infer.TypeCheckWalk;
import dev.tdlens.compiler.isel.pattern.order.CrossEffects;
import dev.tdlens.compiler.isel.pattern.order.DefCache;
import dev.tdlens.compiler.isel.pattern.order.Ordering;
import dev.tdlens.compiler.isel.pattern.order.ReadingOrder;
import dev.tdlens.compiler.isel.pattern.read.FragmentLibrary;
import dev.tdlens.compiler.isel.pattern.tree.DroppedPattern;
import dev.tdlens.compiler.isel.pattern.tree.EntryKey;
import dev.tdlens.compiler.isel.pattern.tree.FragmentUse;
import dev.tdlens.compiler.isel.pattern.tree.InstructionFlags;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.isel.pattern.tree.PatternSet;
import dev.tdlens.compiler.isel.pattern.tree.Roots;
import dev.tdlens.compiler.isel.pattern.tree.TypeChecks;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.OperandType;
import dev.tdlens.compiler.machine.Target;
import dev.tdlens.compiler.machine.fault.Rejection;
import dev.tdlens.compiler.machine.type.HardwareMode;
import dev.tdlens.compiler.record.DagValue;
import dev.tdlens.compiler.record.Def;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The compiled defs of one edit, put together. */
final class CompiledPatterns implements PatternSet {
  private final Target target;
  private final FragmentLibrary fragments;
  private final DefCache.Snapshot instructions;
  private final DefCache.Snapshot patterns;
  private final List<FragmentUse> fragmentScopes;
  private final CrossEffects.Assembly assembly;
  private final Map<String, List<PatternEntry>> entriesByRoot = new LinkedHashMap<>();
  private final List<Diagnostic> diagnostics;
  private final Map<String, Map<PatternEntry, EntryKey>> keysByRoot = new ConcurrentHashMap<>();
  private @Nullable List<PatternEntry> entries;
  private @Nullable Map<FragmentUse, Integer> scopeNumbers;

  CompiledPatterns(
      Target target,
      FragmentLibrary fragments,
      List<FragmentUse> fragmentScopes,
      DefCache.Snapshot instructions,
      DefCache.Snapshot patterns,
      CrossEffects.Assembly assembly,
      List<Diagnostic> diagnostics) {
    this.target = target;
    this.instructions = instructions;
    this.patterns = patterns;
    this.fragments = fragments;
    this.fragmentScopes = fragmentScopes;
    this.assembly = assembly;
    this.diagnostics = diagnostics;
    assembly.orderings().forEach((root, ordering) -> entriesByRoot.put(root, ordering.entries()));
    entriesByRoot.values().removeIf(List::isEmpty);
  }

  private List<CompiledDef> allDefs() {
    List<CompiledDef> all = new ArrayList<>();
    instructions.collectAll(all);
    patterns.collectAll(all);
    return all;
  }

  @Override
  public Target target() {
    return target;
  }

  @Override
  public synchronized List<PatternEntry> entries() {
    if (entries == null) {
      entries = Ordering.of(allDefs(), new ReadingOrder(target.records()), form -> true).entries();
    }
    return entries;
  }

  @Override
  public List<PatternEntry> tableEntries() {
    return Ordering.ofTable(allDefs(), new ReadingOrder(target.records())).entries();
  }

  @Override
  public List<PatternEntry> tableEntriesOf(Collection<Def> defs) {
    List<CompiledDef> chosen =
        defs.stream()
            .flatMap(def -> Stream.of(instructions.find(def), patterns.find(def)))
            .filter(Objects::nonNull)
            .toList();
    return Ordering.ofTable(chosen, new ReadingOrder(target.records())).entries();
  }

  @Override
  public Map<String, List<PatternEntry>> entriesByRoot() {
    return Collections.unmodifiableMap(entriesByRoot);
  }

  @Override
  public List<PatternEntry> entriesOf(Def def) {
    List<PatternEntry> found = new ArrayList<>();
    for (DefCache.Snapshot defs : List.of(instructions, patterns)) {
      CompiledDef compiled = defs.find(def);
      if (compiled != null) {
        compiled.written().forEach(form -> Collections.addAll(found, form.entries));
        for (Form variant : compiled.variants()) {
          Ordering rivals = Objects.requireNonNull(assembly.orderings().get(variant.root));
          if (!rivals.refusedVariants().contains(variant)) {
            Collections.addAll(found, variant.entries);
          }
        }
      }
    }
    return found;
  }

  @Override
  public EntryKey keyOf(PatternEntry entry) {
    PatternEntry view = entry.views().get(0);
    return Objects.requireNonNull(
        keysByRoot
            .computeIfAbsent(Roots.of(view.source()), root -> EntryKey.ofRoot(root, this))
            .get(view));
  }

  @Override
  public List<DroppedPattern> dropped() {
    return assembly.dropped();
  }

  @Override
  public List<Diagnostic> diagnostics() {
    return diagnostics;
  }

  @Override
  public boolean allCompiled() {
    return assembly.allCompiled();
  }

  @Override
  public InstructionFlags flagsOf(Instruction instruction) {
    return assembly.flags().of(instruction);
  }

  @Override
  public boolean flagsMayDiffer(Def instruction, PatternSet other) {
    return !(other instanceof CompiledPatterns that)
        || assembly.flags().mayDiffer(instruction, that.assembly.flags());
  }

  @Override
  public List<PatternNode> defaultsOf(OperandType operand) {
    List<PatternNode> trees =
        Rejection.attempt(
            () -> fragments.defaults.of(operand.def(), target), reportedElsewhere -> {});
    return trees == null ? List.of() : trees;
  }

  @Override
  public String conditionOf(PatternEntry entry) {
    List<Def> sorted = entry.predicates();
    if (sorted.size() > 1) {
      sorted = sorted.stream().distinct().sorted(target.records().byNumericName()).toList();
    }
    String features = HardwareMode.conjunction(sorted);
    String mode = entry.mode() == null ? "" : entry.mode().condition();
    return features.isEmpty() || mode.isEmpty() ? features + mode : features + " && " + mode;
  }

  @Override
  public TypeChecks typeChecks(PatternEntry entry) {
    return TypeCheckWalk.start(
        entry.source(),
        new Compilation(target, fragments, entry.def(), FragmentUse.Stage.PATTERNS, false));
  }

  @Override
  public List<PatternNode> readSource(DagValue source, int mode) {
    return new DefCompiler(target, fragments).compileSample(source, mode);
  }

  @Override
  public synchronized int numberOf(FragmentUse scope) {
    if (scopeNumbers == null) {
      scopeNumbers = numberScopes();
    }
    return scopeNumbers.getOrDefault(scope, 0);
  }

  /** Each stage goes through its defs by name, but for the instructions' second one. */
  private Map<FragmentUse, Integer> numberScopes() {
    List<FragmentUse> all = new ArrayList<>(fragmentScopes);
    allDefs().forEach(compiled -> all.addAll(compiled.scopes()));
    Comparator<Def> byId = Comparator.comparingInt(target.records()::idOf);
    Comparator<Def> byName = target.records().byNumericName();
    all.sort(
        Comparator.comparing(FragmentUse::stage)
            .thenComparing(
                (a, b) ->
                    (a.stage() == FragmentUse.Stage.INSTRUCTIONS ? byId : byName)
                        .compare(a.owner(), b.owner()))
            .thenComparingInt(FragmentUse::ordinal));
    Map<FragmentUse, Integer> numbers = new HashMap<>();
    all.forEach(scope -> numbers.put(scope, numbers.size() + 1));
    return numbers;
  }
}
