package dev.tdlens.compiler.cpp.usage;

import dev.tdlens.compiler.cpp.interpret.CppIndex;
import dev.tdlens.compiler.machine.node.Opcode;
import dev.tdlens.grammar.cpp.CodeText;
import dev.tdlens.grammar.cpp.CppFunction;
import dev.tdlens.grammar.cpp.CppOutline;
import dev.tdlens.grammar.text.Anchor;
import dev.tdlens.grammar.text.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Every place where a function of the backend names an opcode, such as {@code ToyISD::PEEK}. */
public final class OpcodeUses {
  private record Use(CppFunction function, boolean bySelector, int start, int end) {
    Span span() {
      return new Span(Anchor.startOf(function.file().path()), start, end);
    }

    /** The offset just after the code that comes before. */
    int before() {
      int at = start;
      while (function.code().text().charAt(at - 1) <= ' ') {
        at--;
      }
      return at;
    }

    boolean follows(String text) {
      return function.code().text().startsWith(text, before() - text.length());
    }

    boolean isBuild() {
      return follows("getNode(") || follows("getMemIntrinsicNode(");
    }
  }

  private final Map<Opcode, List<Use>> byOpcode = new HashMap<>();

  private final CppIndex index;

  public OpcodeUses(CppIndex index) {
    this.index = index;
    index.outlines().forEach(this::collect);
  }

  /** The selector's methods call the other functions of their file, which so count as its code. */
  private boolean holdsSelector(CppOutline outline) {
    return outline.functions().stream()
        .anyMatch(
            function ->
                function.name().matches("(try)?Select|PreprocessISelDAG")
                    || index.classes().isSurelySelector(function.owner()));
  }

  private void collect(CppOutline outline) {
    boolean bySelector = holdsSelector(outline);
    CodeText code = outline.code();
    String text = code.text();
    int at = text.indexOf("ISD::");
    for (CppFunction function : outline.functions()) {
      for (; at >= 0 && at < function.extent().end(); at = text.indexOf("ISD::", at + 1)) {
        if (at >= function.extent().start()) {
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

  /** The calls that build a node with this literal opcode. */
  public List<NodeBuild> builds(Opcode opcode) {
    return byOpcode.getOrDefault(opcode, List.of()).stream()
        .filter(Use::isBuild)
        .map(use -> new NodeBuilds(index, use.function(), use.before() - 1).read())
        .toList();
  }
}
