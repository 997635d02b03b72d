package dev.tdlens.compiler.isel.run;

import dev.tdlens.compiler.cpp.CppFacts;
import dev.tdlens.compiler.cpp.subtarget.SubtargetChoice;
import dev.tdlens.compiler.diagnostic.Diagnostic.Evidence;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.isel.run.input.ExpressionWriter;
import dev.tdlens.compiler.isel.run.input.SampleConstants;
import dev.tdlens.compiler.isel.run.input.TreeDag;
import dev.tdlens.compiler.isel.run.select.CppChecks;
import dev.tdlens.compiler.logic.Condition;
import dev.tdlens.compiler.machine.Atom;
import dev.tdlens.compiler.machine.SdNode;
import dev.tdlens.compiler.machine.Target;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.machine.type.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Writes samples of a pattern as text that a run reads back. It needs no matcher table. */
public final class Samples {
  private Samples() {}

  /**
   * The plainest sample of an entry, with given values for some of its named constants; none if
   * nothing is found that meets its predicates.
   */
  public static Optional<Evidence> of(
      PatternEntry entry, Map<String, Long> given, Target target, CppFacts cpp) {
    return subtargetFor(entry, Condition.TRUE, cpp)
        .map(choice -> write(entry, choice, given, 0, target, cpp))
        .flatMap(
            sample ->
                sample instanceof Sample.Found found
                    ? Optional.of(found.input())
                    : Optional.empty());
  }

  /** The same DAG for another subtarget. */
  public static Evidence in(SubtargetChoice choice, Evidence sample) {
    Map<String, Boolean> assumed = new TreeMap<>(sample.assumed());
    assumed.putAll(choice.assumed());
    return new Evidence(sample.dag(), choice.features(), assumed);
  }

  /**
   * A subtarget that has an entry and meets a condition. If it can, it also has registers for the
   * entry's types and lets its operations reach the table.
   */
  static Optional<SubtargetChoice> subtargetFor(PatternEntry entry, Condition also, CppFacts cpp) {
    Condition needed = cpp.conditions().of(entry.availability()).and(also);
    Condition wanted = cpp.actions().areRead() ? narrow(needed, entry.source(), cpp) : needed;
    return cpp.conditions().sample(wanted).or(() -> cpp.conditions().sample(needed));
  }

  private static Condition narrow(Condition wanted, PatternNode node, CppFacts cpp) {
    ValueType type = node.typeCount() == 0 ? null : node.typeSet(0).single();
    List<Condition> wishes = new ArrayList<>();
    if (type != null && (type.isInteger() || type.isFloatingPoint())) {
      wishes.add(cpp.actions().isLegal(type.name()));
      if (node.symbol() instanceof SdNode operator && operator.opcode().isGeneric()) {
        String deciding =
            operator.opcode() == Isd.SIGN_EXTEND_INREG
                    && node.child(node.childCount() - 1).symbol() instanceof Atom inner
                ? inner.name()
                : type.name();
        wishes.add(cpp.actions().mayReachSelection(operator.opcode(), deciding));
      }
    }
    Condition result = wanted;
    for (Condition wish : wishes) {
      Condition both = result.and(wish.isGrounded() ? wish : wish.not().surely().not());
      result = both.isFalse() ? result : both;
    }
    for (PatternNode child : node.children()) {
      result = narrow(result, child, cpp);
    }
    return result;
  }

  /** The attempt tells which of {@link SampleConstants}' choices to take. */
  static Sample write(
      PatternEntry entry,
      SubtargetChoice choice,
      Map<String, Long> given,
      int attempt,
      Target target,
      CppFacts cpp) {
    CppChecks backend =
        new RunSetting(target, cpp, choice.features(), choice.assumed()).newBackend();
    TreeDag dag =
        TreeDag.build(entry.source(), backend, new SampleConstants(cpp, backend, attempt, given));
    ExpressionWriter.Written written = ExpressionWriter.write(entry.source(), dag, backend);
    if (written.refusal() != null) {
      return new Sample.Unavailable(
          "no value was found that '" + written.refusal().def().label() + "' accepts");
    }
    Map<String, Boolean> assumed = new TreeMap<>(choice.assumed());
    written.passing().forEach(name -> assumed.put(name, true));
    return new Sample.Found(entry, new Evidence(written.text(), choice.features(), assumed));
  }
}
