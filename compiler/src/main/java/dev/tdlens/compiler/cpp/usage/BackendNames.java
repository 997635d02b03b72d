package dev.tdlens.compiler.cpp.usage;

import dev.tdlens.compiler.cpp.interpret.CppIndex;
import dev.tdlens.compiler.machine.Feature;
import dev.tdlens.grammar.cpp.CppOutline;
import dev.tdlens.grammar.cpp.CppSignature;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Tells which names the backend's C++ surely lacks. A name that a macro, an unread header or LLVM
 * itself may supply is not lacking.
 */
public final class BackendNames {
  /** The methods that a subtarget inherits from LLVM and that could decide a predicate. */
  private static final Set<String> INHERITED =
      Set.of(
          """
          checkFeatures getCPU getTuneCPU getFeatureBits getFeatureString hasFeature getHwMode getHwModeSet
          getTargetTriple getSchedModel getSchedModelForCPU getInstrInfo getInstrItineraryData getRegisterInfo
          getFrameLowering getTargetLowering getSelectionDAGInfo getRegBankInfo getCacheLineSize getCacheSize
          getPrefetchDistance getMacroFusions isCPUStringValid isRegisterReservedByUser isXRaySupported useAA
          enableMachineScheduler enablePostRAScheduler enableSubRegLiveness enableAtomicExpand
          enableEarlyIfConversion enableMachinePipeliner enableIndirectBrExpand
          """
              .split("\\s+"));

  private static final Pattern WORD = Pattern.compile("\\w+");
  private static final Pattern DIRECTIVE = Pattern.compile("(?m)^\\h*#(?:.*\\\\\\r?\\n)*.*");

  /**
   * What the files that define some classes say.
   *
   * @param words all their words, those in macros included
   * @param open whether the classes may have members that these files do not spell out
   */
  private record Members(Set<String> words, boolean open) {
    boolean lacks(String name) {
      return !open && !words.contains(name);
    }
  }

  private final CppIndex index;
  private final Set<String> generatedGetters = new TreeSet<>();
  private final Members subtarget;
  private final Members selector;
  private final Map<String, Members> enumerations = new ConcurrentHashMap<>();
  private final boolean generatesOpcodes;

  /** Takes all the C++ of a folder. */
  public BackendNames(CppIndex index, List<Feature> features) {
    this.index = index;
    subtarget = classes(index.classes()::isSubtarget);
    selector = classes(index.classes()::isSurelySelector);
    generatesOpcodes =
        index.outlines().stream()
            .anyMatch(outline -> outline.file().text().contains("GET_SDNODE_ENUM"));
    if (subtarget.words.contains("GET_SUBTARGETINFO_MACRO")) {
      for (Feature feature : features) {
        String field = feature.field();
        generatedGetters.add(
            field.isEmpty() ? "" : Character.toLowerCase(field.charAt(0)) + field.substring(1));
      }
    }
  }

  private Members classes(Predicate<String> family) {
    List<CppOutline> files =
        index.outlines().stream()
            .filter(outline -> outline.classes().keySet().stream().anyMatch(family))
            .toList();
    boolean unreadBase =
        files.stream()
            .flatMap(outline -> outline.classes().entrySet().stream())
            .filter(each -> family.test(each.getKey()))
            .flatMap(each -> each.getValue().stream())
            .anyMatch(
                base ->
                    !index.classes().isDefined(base)
                        && !base.matches("\\w*SubtargetInfo|SelectionDAGISel"));
    return members(files, unreadBase);
  }

  private Members members(List<CppOutline> files, boolean open) {
    Set<String> words = new HashSet<>();
    boolean pasted = false;
    for (CppOutline outline : files) {
      WORD.matcher(outline.code().text()).results().forEach(word -> words.add(word.group()));
      for (MatchResult directive : DIRECTIVE.matcher(outline.file().text()).results().toList()) {
        String line = directive.group();
        WORD.matcher(line).results().forEach(word -> words.add(word.group()));
        pasted |=
            line.contains("##")
                || (line.matches("(?s).*include.*\\.(def|inc)\".*") && !line.contains("Gen"));
      }
    }
    return new Members(words, open || pasted || files.isEmpty());
  }

  public boolean subtargetLacks(String method) {
    return !INHERITED.contains(method)
        && !generatedGetters.contains(method)
        && subtarget.lacks(method);
  }

  /** A complex pattern may also name a function outside any class. */
  public boolean selectorLacks(String function) {
    return selector.lacks(function) && !index.declares(function);
  }

  /** Whether the selector's class is not in sight, and no file has a name or pastes any. */
  public boolean isNowhere(String name) {
    return selector.words.isEmpty()
        && index.outlines().stream()
            .map(outline -> outline.file().text())
            .noneMatch(text -> text.contains(name) || text.contains("##"));
  }

  /** Whether no unread declaration can give a function of the selector other parameters. */
  public boolean areAllOverloadsRead(String function) {
    return !selector.open
        || index.signatures(function).stream()
            .allMatch(each -> each.parameters().contains("SDValue"));
  }

  /** Whether an enumerator such as {@code ToyISD::PEEK} is neither generated nor declared. */
  public boolean lacksOpcode(String enumerator) {
    int colons = enumerator.lastIndexOf("::");
    if (colons < 0 || generatesOpcodes) {
      return false;
    }
    String namespace = enumerator.substring(0, colons);
    return enumerations
        .computeIfAbsent(namespace, this::enumeration)
        .lacks(enumerator.substring(colons + 2));
  }

  /** A namespace that no file has is misspelt, provided that the target's real one is in sight. */
  private Members enumeration(String namespace) {
    List<CppOutline> files =
        index.outlines().stream()
            .filter(
                outline ->
                    outline.variables().stream().anyMatch(each -> each.owner().equals(namespace)))
            .toList();
    boolean misspelt =
        files.isEmpty()
            && !opcodes().isEmpty()
            && index.outlines().stream()
                .noneMatch(outline -> outline.file().text().contains(namespace));
    if (misspelt) {
      return new Members(Set.of(), false);
    }
    Set<String> declared = new HashSet<>();
    files.forEach(
        outline ->
            outline.variables().stream()
                .filter(each -> each.owner().equals(namespace))
                .forEach(each -> declared.add(each.name())));
    return new Members(declared, members(files, false).open);
  }

  public Set<String> subtargetMethods() {
    Set<String> methods = methods(index.classes()::isSubtarget);
    methods.addAll(generatedGetters);
    return methods;
  }

  public Set<String> selectorMethods() {
    return methods(index.classes()::isSurelySelector);
  }

  private Set<String> methods(Predicate<String> owners) {
    return index.outlines().stream()
        .flatMap(outline -> outline.signatures().stream())
        .filter(signature -> owners.test(signature.owner()))
        .map(CppSignature::name)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /** The target's opcodes that the C++ declares, with their namespaces. */
  public List<String> opcodes() {
    return index.outlines().stream()
        .flatMap(outline -> outline.variables().stream())
        .filter(variable -> variable.owner().endsWith("ISD"))
        .map(variable -> variable.owner() + "::" + variable.name())
        .toList();
  }
}
