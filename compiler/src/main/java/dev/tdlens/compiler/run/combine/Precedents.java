package dev.tdlens.compiler.run.combine;

import dev.tdlens.compiler.lowering.Lowering;
import dev.tdlens.compiler.lowering.Subtarget;
import dev.tdlens.compiler.pattern.PatternEntry;
import dev.tdlens.compiler.pattern.PatternNode;
import dev.tdlens.compiler.pattern.PatternSet;
import dev.tdlens.compiler.target.Atom;
import dev.tdlens.compiler.target.type.ValueType;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What a target's patterns tell of the nodes that it expects, in one subtarget. */
record Precedents(PatternSet patterns, Lowering lowering, Subtarget subtarget) {
  /** The type of the amount in the patterns for a shift; else that of the shifted value. */
  ValueType amountType(String shift, ValueType shifted) {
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
      String opcode, ValueType type, Predicate<PatternNode> fits) {
    return patterns.entriesByRoot().getOrDefault(opcode, List.of()).stream()
        .filter(
            entry ->
                entry.source().typeCount() == 1
                    && entry.source().type(0) == type
                    && fits.test(entry.source())
                    && subtarget.decide(lowering.conditions().of(entry)).orElse(false))
        .map(PatternEntry::source);
  }
}
