package dev.tdlens.compiler.check.rule;

import dev.tdlens.compiler.isel.pattern.BackendQuestions;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.machine.ComplexPattern;
import dev.tdlens.compiler.machine.SdNode;
import dev.tdlens.compiler.machine.Symbol;
import dev.tdlens.compiler.machine.Transform;
import dev.tdlens.compiler.query.Question;
import dev.tdlens.compiler.record.Def;
import java.util.HashSet;
import java.util.Set;

/** Tells which defs the patterns use. LLVM generates no code for the others. */
public final class PatternParts {
  private static final Question.Family<String, Set<Def>> OF_ROOT =
      RuleContext.family("parts of a root's patterns", PatternParts::ofRoot);

  private static final Question<Set<Def>> ALL =
      RuleContext.question("parts of patterns", PatternParts::all);

  private static final Question.Family<Def, Boolean> USED =
      RuleContext.family(
          "is a part of a pattern", (backend, def) -> backend.ask(ALL).contains(def));

  private PatternParts() {}

  /**
   * Whether some entry has a node, complex pattern, transform, fragment with code, or predicate.
   */
  public static boolean isUsed(Def def, RuleContext backend) {
    return backend.ask(USED.about(def));
  }

  private static Set<Def> all(RuleContext backend) {
    Set<Def> all = new HashSet<>();
    backend
        .ask(BackendQuestions.ROOTS)
        .forEach(root -> all.addAll(backend.ask(OF_ROOT.about(root))));
    return all;
  }

  private static Set<Def> ofRoot(RuleContext backend, String root) {
    Set<Def> parts = new HashSet<>();
    for (PatternEntry entry : backend.entriesOfRoot(root)) {
      parts.addAll(entry.predicates());
      collect(entry.source(), parts);
      collect(entry.result(), parts);
    }
    return Set.copyOf(parts);
  }

  private static void collect(PatternNode node, Set<Def> parts) {
    Symbol symbol = node.symbol();
    if (symbol instanceof SdNode
        || symbol instanceof ComplexPattern
        || symbol instanceof Transform) {
      parts.add(((Symbol.Defined) symbol).def());
    }
    for (int i = 0; i < node.predicates().size(); i++) {
      parts.add(node.predicates().get(i).predicate().def());
    }
    for (int i = 0; i < node.childCount(); i++) {
      collect(node.child(i), parts);
    }
  }
}
