package dev.tdlens.compiler.check.cpp;

import dev.tdlens.compiler.check.rule.PatternParts;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.isel.pattern.BackendQuestions;
import dev.tdlens.compiler.machine.ComplexPattern;
import dev.tdlens.compiler.machine.NodeProperty;
import dev.tdlens.compiler.machine.SdNode;
import dev.tdlens.compiler.machine.node.Opcode;
import dev.tdlens.compiler.query.Question;
import dev.tdlens.compiler.record.Def;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the defs that describe an opcode, and the complex patterns that take it. */
public final class NodeDefs {
  private static final Question<Map<Opcode, List<SdNode>>> BY_OPCODE =
      RuleContext.question(
          "nodes by opcode",
          backend ->
              backend.ask(BackendQuestions.NODES).stream()
                  .collect(Collectors.groupingBy(SdNode::opcode)));

  private static final Question.Family<Opcode, List<SdNode>> OF_OPCODE =
      RuleContext.family(
          "nodes of an opcode",
          (backend, opcode) -> backend.ask(BY_OPCODE).getOrDefault(opcode, List.of()));

  private static final Question<Set<Opcode>> COMPLEX_ROOTS =
      RuleContext.question("roots of complex patterns", NodeDefs::complexRoots);

  private NodeDefs() {}

  public static List<SdNode> of(Opcode opcode, RuleContext backend) {
    return backend.ask(OF_OPCODE.about(opcode));
  }

  /** Whether a source that is nothing but a complex pattern may take an opcode. */
  public static boolean isComplexRoot(Opcode opcode, RuleContext backend) {
    return backend.ask(COMPLEX_ROOTS).contains(opcode);
  }

  /** Whether a pattern uses a def, and all defs of its opcode agree with it on some properties. */
  static boolean isOnlyReading(SdNode node, List<NodeProperty> properties, RuleContext backend) {
    return of(node.opcode(), backend).stream()
            .allMatch(
                other -> properties.stream().allMatch(each -> other.has(each) == node.has(each)))
        && PatternParts.isUsed(node.def(), backend);
  }

  private static Set<Opcode> complexRoots(RuleContext backend) {
    Set<Opcode> opcodes = new HashSet<>();
    for (Def def : backend.defsOf("ComplexPattern")) {
      if (backend.symbol(def) instanceof ComplexPattern complex
          && backend.entriesOfRoot(complex.function()).stream()
              .anyMatch(entry -> entry.source().def() == def)) {
        complex.roots().forEach(root -> opcodes.add(root.opcode()));
      }
    }
    return opcodes;
  }
}
