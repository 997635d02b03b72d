package dev.tdlens.compiler.isel.fold;

import dev.tdlens.compiler.cpp.CppFacts;
import dev.tdlens.compiler.cpp.Subtarget;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.isel.pattern.tree.PatternSet;
import dev.tdlens.compiler.isel.pattern.tree.Roots;
import dev.tdlens.compiler.machine.Atom;
import dev.tdlens.compiler.machine.node.Opcode;
import dev.tdlens.compiler.machine.type.ValueType;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What a target's patterns tell of the nodes that it expects, in one subtarget. */
record Precedents(PatternSet patterns, CppFacts cpp, Subtarget subtarget) {
  /** The type of the amount in the patterns for a shift; else that of the shifted value. */
  ValueType amountType(Opcode shift, ValueType shifted) {
    return sourcesFor(
            shift,
            shifted,
            root -> root.childCount() == 2 && root.child(1).type(0).isScalarInteger())
        .map(root -> root.child(1).type(0))
        .findFirst()
        .orElse(shifted);
  }

  /** Whether some pattern starts with an operation, and has its type operand if there is one. */
  boolean exist(Shape.Operation operation, ValueType type) {
    return sourcesFor(operation.opcode(), type, root -> hasTypeOperands(root, operation))
        .findAny()
        .isPresent();
  }

  private static boolean hasTypeOperands(PatternNode root, Shape.Operation operation) {
    return operation.operands().stream()
        .filter(Shape.Type.class::isInstance)
        .allMatch(
            wanted ->
                root.children().stream()
                    .anyMatch(
                        child ->
                            child.name() == null
                                && child.symbol() instanceof Atom atom
                                && wanted.equals(new Shape.Type(atom.name()))));
  }

  private Stream<PatternNode> sourcesFor(
      Opcode opcode, ValueType type, Predicate<PatternNode> fits) {
    return patterns.entriesByRoot().getOrDefault(Roots.of(opcode), List.of()).stream()
        .filter(
            entry ->
                entry.source().typeCount() == 1
                    && entry.source().type(0) == type
                    && fits.test(entry.source())
                    && subtarget.decide(cpp.conditions().of(entry.availability())).orElse(false))
        .map(PatternEntry::source);
  }
}
