package dev.tdlens.compiler.check.cpp;

import dev.tdlens.compiler.check.Backend;
import dev.tdlens.compiler.check.BackendRule;
import dev.tdlens.compiler.check.Report;
import dev.tdlens.compiler.check.RulePage;
import dev.tdlens.compiler.check.RulePage.Example;
import dev.tdlens.compiler.check.RulePage.Group;
import dev.tdlens.compiler.dag.Opcodes;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.lowering.Action;
import dev.tdlens.compiler.lowering.Lowering;
import dev.tdlens.compiler.lowering.action.OperationActions;
import dev.tdlens.compiler.lowering.action.Setting;
import dev.tdlens.compiler.lowering.logic.Condition;
import dev.tdlens.compiler.lowering.subtarget.SubtargetChoice;
import dev.tdlens.compiler.pattern.PatternEntry;
import dev.tdlens.compiler.target.type.ValueType;
import dev.tdlens.grammar.text.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** {@code legal-op-without-pattern}. */
final class LegalOpWithoutPattern implements BackendRule {
  private static final int MOST_NAMED = 12;
  private static final RulePage PAGE =
      new RulePage(
          "legal-op-without-pattern",
          Group.AGAINST_THE_CPP,
          Severity.INFO,
          true,
          "An operation is Legal on a type, and no pattern selects it.",
          """
          Most operations are Legal on every type that has a register class until the backend says
          otherwise. One without a pattern ends in "Cannot select". Add a pattern, or make it Expand.

          The rule covers the arithmetic, logic and `select` that ordinary IR produces. It reports
          an operation on the line that sets it Legal, and those that are Legal by default together
          on the type's `addRegisterClass`. It is silent where the selector's C++ or
          `PerformDAGCombine` names the opcode, and where any pattern for it shares a subtarget with
          the setting. An IR pass may still keep the operation away, so the finding is `info`.
          """,
          example(""),
          example("def : Pat<(add GPR:$a, GPR:$b), (ADD $a, $b)>;\n"));

  private static Example example(String tablegen) {
    return CppRules.example(
        tablegen,
        """
        for (unsigned Op = 0; Op < ISD::BUILTIN_OP_END; ++Op)
          setOperationAction(Op, MVT::i32, Expand);
        setOperationAction(ISD::ADD, MVT::i32, Legal);
        """,
        "");
  }

  private record Gap(
      String opcode, ValueType type, Span place, boolean byDefault, Condition where) {}

  private record Known(List<PatternEntry> entries, List<Gap> gaps) {}

  private final Map<String, Known> known = new HashMap<>();
  private @Nullable Lowering knownFor;
  private List<Gap> reported = List.of();
  private List<Diagnostic> findings = List.of();

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public void check(Backend backend, Report report) {
    if (knownFor != backend.lowering()) {
      knownFor = backend.lowering();
      known.clear();
    }
    if (!backend.lowering().actions().areRead() || !backend.patterns().diagnostics().isEmpty()) {
      return;
    }
    List<Gap> gaps = new ArrayList<>();
    for (String opcode : PlainOperations.ALL) {
      List<PatternEntry> entries = backend.entriesRootedAt(opcode);
      Known old = known.get(opcode);
      if (old == null || !old.entries.equals(entries)) {
        old = new Known(entries, gaps(opcode, entries, backend));
        known.put(opcode, old);
      }
      gaps.addAll(old.gaps);
    }
    if (!gaps.equals(reported)) {
      Map<Span, List<Gap>> byPlace =
          gaps.stream()
              .collect(Collectors.groupingBy(Gap::place, LinkedHashMap::new, Collectors.toList()));
      findings = byPlace.values().stream().map(same -> finding(same, backend)).toList();
      reported = gaps;
    }
    findings.forEach(report::add);
  }

  private static List<Gap> gaps(String opcode, List<PatternEntry> entries, Backend backend) {
    Lowering lowering = backend.lowering();
    if (lowering.uses().isNamedBySelector(opcode)
        || lowering.uses().combineCase(opcode).isPresent()) {
      return List.of();
    }
    OperationActions actions = lowering.actions();
    List<Gap> gaps = new ArrayList<>();
    for (String name : actions.registeredTypes()) {
      ValueType type = lowering.types().named(name);
      if (type == null || !PlainOperations.occurs(opcode, type)) {
        continue;
      }
      for (Setting setting : actions.settings(opcode, name)) {
        Span place =
            setting.place() != null ? setting.place() : actions.registration(name).orElse(null);
        Condition legal = setting.when().and(actions.isLegal(name));
        if (setting.action() == Action.LEGAL
            && place != null
            && entries.stream().noneMatch(entry -> serves(entry, type, legal, backend))
            && !legal.surely().isFalse()) {
          gaps.add(new Gap(opcode, type, place, setting.place() == null, legal.surely()));
        }
      }
    }
    return gaps;
  }

  private static boolean serves(
      PatternEntry entry, ValueType type, Condition where, Backend backend) {
    ValueType root = entry.source().typeCount() == 0 ? null : entry.source().type(0);
    return (root == type || (root != null && root.isPointer() && type.isScalarInteger()))
        && !backend.conditionOf(entry).and(where).isFalse();
  }

  private static Diagnostic finding(List<Gap> gaps, Backend backend) {
    Gap first = gaps.get(0);
    boolean oneType = gaps.stream().allMatch(gap -> gap.type == first.type);
    List<String> names =
        gaps.stream()
            .map(gap -> Opcodes.spelling(gap.opcode) + (oneType ? "" : " on " + gap.type))
            .distinct()
            .toList();
    String more = names.size() > MOST_NAMED ? " and " + (names.size() - MOST_NAMED) + " more" : "";
    List<String> features =
        backend.lowering().conditions().sample(first.where).stream()
            .map(SubtargetChoice::features)
            .flatMap(List::stream)
            .toList();
    String message =
        ("Legal%s%s, but without a pattern: %s%s. Such code ends in \"Cannot select\"%s. Add a"
                + " pattern, or make the operation Expand.")
            .formatted(
                first.byDefault ? " by default" : "",
                oneType ? " on " + first.type : "",
                String.join(", ", names.subList(0, Math.min(names.size(), MOST_NAMED))),
                more,
                features.isEmpty() ? "" : ", for instance with +" + String.join(",+", features));
    return PAGE.finding(message, first.place)
        .withEvidence(
            new Diagnostic.Evidence(PlainOperations.sample(first.opcode, first.type), features));
  }
}
