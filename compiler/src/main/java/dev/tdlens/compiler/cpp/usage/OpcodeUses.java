package dev.tdlens.compiler.cpp.usage;

import dev.tdlens.compiler.cpp.interpret.CppIndex;
import dev.tdlens.compiler.machine.node.Opcode;
import dev.tdlens.grammar.cpp.CodeText;
import dev.tdlens.grammar.cpp.CppFunction;
import dev.tdlens.grammar.cpp.CppOutline;
import dev.tdlens.grammar.text.Anchor;
import dev.tdlens.grammar.text.Span;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Every place where a function of the backend names an opcode, such as {@code ToyISD::PEEK}. */
public final class OpcodeUses {
  private record Use(CppFunction function, boolean bySelector, int start, int end) {
    Span span() {
      return new Span(Anchor.startOf(function.file().path()), start, end);
    }

    boolean follows(String text) {
      return function.code().follows(start, text);
    }

    private boolean precedes(String text) {
      return function.code().text().startsWith(text, function.code().skipSpace(end));
    }

    boolean isBuild() {
      return (follows("getNode(") || follows("getMemIntrinsicNode(")) && precedes(",");
    }

    /** Whether it is assigned to a variable from which its function then builds a node. */
    boolean isChosen() {
      CodeText code = function.code();
      if (isTest() || !(follows("=") || follows("?") || follows(":"))) {
        return false;
      }
      int statement = code.text().lastIndexOf(';', start) + 1;
      List<MatchResult> assigned = code.matches(ASSIGNED, new CodeText.Range(statement, start));
      return !assigned.isEmpty()
          && code
              .mentions(
                  assigned.get(assigned.size() - 1).group(1),
                  new CodeText.Range(end, function.extent().end()))
              .stream()
              .anyMatch(later -> code.follows(later.start(), "getNode("));
    }

    boolean isTest() {
      return follows("case") || follows("==") || follows("!=") || precedes("==") || precedes("!=");
    }
  }

  private static final Pattern ENTRY_POINTS = Pattern.compile("(try)?Select|PreprocessISelDAG");
  private static final Pattern ASSIGNED = Pattern.compile("(\\w+)\\s*=(?!=)");

  /** LLVM's hooks that are asked about a node, and never replace it. */
  private static final Pattern QUERIES =
      Pattern.compile(
          "getTargetNodeName|verifyTarget(SD)?Node|is(Target(Memory|StrictFP)Opcode)|\\w+ForTargetNode");

  private final Map<Opcode, List<Use>> byOpcode = new LinkedHashMap<>();
  private final Map<Opcode, List<NodeBuild>> builds = new ConcurrentHashMap<>();
  private final List<CppOutline> selector = new ArrayList<>();
  private final CppIndex index;
  private final boolean wrapsGetNode;

  /**
   * Searches a folder's C++.
   *
   * @param index the lowering, the selector and the subtarget among it
   * @param foreign tells the classes that serve another target in the folder
   */
  public OpcodeUses(CppIndex folder, CppIndex index, Predicate<String> foreign) {
    this.index = index;
    wrapsGetNode = folder.declares("getNode");
    folder.outlines().forEach(outline -> collect(outline, foreign));
  }

  /** The selector's methods call the other functions of their file, which so count as its code. */
  private boolean holdsSelector(CppOutline outline) {
    return outline.functions().stream()
        .anyMatch(
            function ->
                ENTRY_POINTS.matcher(function.name()).matches()
                    || index.classes().isSurelySelector(function.owner()));
  }

  private void collect(CppOutline outline, Predicate<String> foreign) {
    boolean bySelector = holdsSelector(outline);
    if (bySelector) {
      selector.add(outline);
    }
    CodeText code = outline.code();
    String text = code.text();
    int at = text.indexOf("ISD::");
    for (CppFunction function : outline.functions()) {
      for (; at >= 0 && at < function.extent().end(); at = text.indexOf("ISD::", at + 1)) {
        if (at >= function.extent().start() && !foreign.test(function.owner())) {
          int start = at;
          while (Character.isLetterOrDigit(text.charAt(start - 1))) {
            start--;
          }
          int end = code.endOfName(at);
          byOpcode
              .computeIfAbsent(Opcode.named(text.substring(start, end)), key -> new ArrayList<>())
              .add(new Use(function, bySelector, start, end));
        }
      }
    }
  }

  private Optional<Span> first(Opcode opcode, Predicate<Use> wanted) {
    return byOpcode.getOrDefault(opcode, List.of()).stream()
        .filter(wanted)
        .findFirst()
        .map(Use::span);
  }

  /** The label for an opcode in the selector's {@code Select} or {@code trySelect}. */
  public Optional<Span> selectCase(Opcode opcode) {
    return first(
        opcode,
        use ->
            use.bySelector()
                && use.function().name().matches("(try)?Select")
                && use.follows("case"));
  }

  /** The label for an opcode in {@code LowerOperation}. */
  public Optional<Span> loweringCase(Opcode opcode) {
    return caseIn("LowerOperation", opcode);
  }

  /** Whether the selector's C++ names an opcode anywhere, and so may select or rewrite it. */
  public boolean isNamedBySelector(Opcode opcode) {
    return first(opcode, use -> use.bySelector()).isPresent();
  }

  /**
   * Whether the functions to which LLVM hands each node name an opcode. The selector's others name
   * many that they only look for in an operand, as an address's constant.
   */
  public boolean isDispatched(Opcode opcode) {
    return first(opcode, use -> ENTRY_POINTS.matcher(use.function().name()).matches()).isPresent();
  }

  /** The label for an opcode in {@code PerformDAGCombine}. */
  public Optional<Span> combineCase(Opcode opcode) {
    return caseIn("PerformDAGCombine", opcode);
  }

  /** The label for an opcode in {@code ReplaceNodeResults}, which lowers illegal types. */
  public Optional<Span> replacementCase(Opcode opcode) {
    return caseIn("ReplaceNodeResults", opcode);
  }

  private Optional<Span> caseIn(String function, Opcode opcode) {
    return first(opcode, use -> use.function().name().equals(function) && use.follows("case"));
  }

  /** Whether the selector's C++ builds such a node, after the combiner has had its last turn. */
  public boolean isBuiltBySelector(Opcode opcode) {
    return first(opcode, use -> use.bySelector() && use.isBuild()).isPresent();
  }

  /**
   * Whether the selector's {@code Select} is among the files, so that its silence means something.
   */
  public boolean isSelectorRead() {
    return selector.stream()
        .flatMap(outline -> outline.functions().stream())
        .anyMatch(function -> function.name().equals("Select"));
  }

  /**
   * Whether C++ may select a target node, or replace it before selection. The selector's macros and
   * tables count too.
   */
  public boolean mayBeTaken(Opcode opcode) {
    return first(
                opcode,
                use ->
                    use.bySelector()
                        ? !use.isBuild()
                        : use.isTest() && !QUERIES.matcher(use.function().name()).matches())
            .isPresent()
        || selector.stream().anyMatch(outline -> namesOutsideFunctions(outline, opcode));
  }

  private boolean namesOutsideFunctions(CppOutline outline, Opcode opcode) {
    long inFunctions =
        byOpcode.getOrDefault(opcode, List.of()).stream()
            .filter(use -> use.function().file() == outline.file())
            .count();
    return outline.code().mentions(opcode.bareName(), outline.code().whole()).stream()
            .filter(
                name ->
                    !outline.code().follows(name.start(), "::")
                        || outline.code().follows(name.start(), "ISD::"))
            .count()
        > inFunctions;
  }

  /**
   * Whether {@code verifyTargetNode} has a case for a node, as it must to exempt it from checks.
   */
  public boolean hasVerifierCase(Opcode opcode) {
    return caseIn("verifyTargetNode", opcode).isPresent();
  }

  /** The target's own opcodes that some call builds, in the order of the code. */
  public List<Opcode> builtTargetNodes() {
    return byOpcode.keySet().stream()
        .filter(opcode -> !opcode.isGeneric() && firstBuild(opcode).isPresent())
        .toList();
  }

  /** Where a node's opcode is first given to a call that builds it, or to a variable for that. */
  public Optional<Span> firstBuild(Opcode opcode) {
    return first(opcode, Use::isBuild).or(() -> first(opcode, Use::isChosen));
  }

  /** The calls that build a node with this literal opcode. */
  public List<NodeBuild> builds(Opcode opcode) {
    return builds.computeIfAbsent(
        opcode,
        key ->
            byOpcode.getOrDefault(opcode, List.of()).stream()
                .filter(Use::isBuild)
                .map(
                    use ->
                        new NodeBuilds(
                                index,
                                use.function(),
                                use.function().code().skipSpaceBack(use.start()) - 1,
                                wrapsGetNode)
                            .read())
                .toList());
  }
}
