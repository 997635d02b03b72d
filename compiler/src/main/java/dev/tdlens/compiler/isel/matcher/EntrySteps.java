package dev.tdlens.compiler.isel.matcher;

import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.isel.pattern.tree.PatternSet;
import dev.tdlens.compiler.isel.pattern.tree.TypeChecks;
import dev.tdlens.compiler.machine.ComplexPattern;
import dev.tdlens.compiler.machine.NodeProperty;
import dev.tdlens.compiler.machine.SdNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** One pattern as a straight list of steps: match the source, test the rest, build the result. */
public final class EntrySteps {
  private static final TypeChecks NO_TYPE_CHECKS =
      new TypeChecks() {
        @Override
        public int visit() {
          return 0;
        }

        @Override
        public TypeChecks child(int index) {
          return this;
        }
      };

  private EntrySteps() {}

  /** The pattern's entries in the table: one, or one for each opcode of a complex root. */
  static List<List<Step>> forTable(PatternEntry entry, PatternSet patterns) {
    List<Step> steps = generate(entry, patterns, patterns.typeChecks(entry));
    if (!(entry.source().symbol() instanceof ComplexPattern complex)) {
      return List.of(steps);
    }
    List<List<Step>> variants = new ArrayList<>();
    for (SdNode root : complex.roots()) {
      List<Step> variant = new ArrayList<>(steps);
      variant.add(0, new CheckStep.HasOpcode(root));
      variants.add(variant);
    }
    return variants;
  }

  /** The steps without type checks, which are the costly part and fill no slot. */
  public static List<Step> untyped(PatternEntry entry, PatternSet patterns) {
    return generate(entry, patterns, NO_TYPE_CHECKS);
  }

  private static List<Step> generate(PatternEntry entry, PatternSet patterns, TypeChecks types) {
    Slots slots = new Slots();
    List<Step> steps = new SourceSteps(patterns.target(), entry.source(), slots).steps(types);
    String condition = patterns.conditionOf(entry);
    if (!condition.isEmpty()) {
      steps.add(new CheckStep.Requirement(condition, entry.predicates(), entry.mode()));
    }
    for (Slots.ComplexUse use : slots.complexUses) {
      steps.add(checkComplex(use, slots));
    }
    new ResultSteps(patterns, entry, slots, steps).append();
    return steps;
  }

  private static Step checkComplex(Slots.ComplexUse use, Slots slots) {
    ComplexPattern complex = (ComplexPattern) use.node().symbol();
    int first = slots.take(complex.operandCount());
    int slot = first;
    for (PatternNode part : use.node().isLeaf() ? List.of(use.node()) : use.node().children()) {
      slots.yielded.put(Objects.toString(part.name(), ""), slot);
      slot += part.machineOperandCount();
    }
    if (complex.has(NodeProperty.HAS_CHAIN)) {
      slots.chained.add(slots.take(1));
    }
    return new Step.TakeApart(complex, use.slot(), first);
  }
}
