package dev.tdlens.compiler.check.cpp;

import dev.tdlens.compiler.check.rule.FindingLog;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Example;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.cpp.CppFacts;
import dev.tdlens.compiler.cpp.action.Action;
import dev.tdlens.compiler.cpp.action.ActionSetting;
import dev.tdlens.compiler.cpp.action.OperationActions;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.isel.pattern.BackendQuestions;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.logic.Condition;
import dev.tdlens.compiler.machine.SdNode;
import dev.tdlens.compiler.machine.Symbol;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.machine.node.Opcode;
import dev.tdlens.compiler.machine.type.TypeSystem;
import dev.tdlens.compiler.machine.type.ValueType;
import dev.tdlens.compiler.query.Question;
import dev.tdlens.grammar.text.Span;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code legal-op-without-pattern}. */
public final class LegalOpWithoutPattern implements Rule {
  private static final int MOST_NAMED = 12;
  private static final List<Opcode> OPCODES =
      Stream.concat(PlainOperations.ALL.stream(), OtherOperations.ALL.stream()).toList();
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

          The rule reports an operation on the line that sets it Legal. The arithmetic, logic and
          `select` that are Legal by default are reported together on the type's
          `addRegisterClass`. A pattern does not count if it takes only special operands, such as
          constants, or needs more features than the least that make the operation Legal.

          It is silent where the selector's C++, `PerformDAGCombine` or a complex pattern names the
          opcode, and while any pattern has an error, since that may be the one. An IR pass may
          still keep the operation away, so the finding is `info`.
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

  /** What is lacking, as a remark after the operation's name. */
  private enum Lack {
    ANY_PATTERN(""),
    PLAIN_OPERANDS(" (except on special operands)"),
    FEATURES(" (except with more features)");

    final String remark;

    Lack(String remark) {
      this.remark = remark;
    }
  }

  private record Gap(
      Opcode opcode, String type, Lack lack, Span place, boolean byDefault, Condition where) {}

  private static final Question.Family<Opcode, List<Gap>> GAPS =
      RuleContext.family(
          "gaps of an opcode",
          (backend, opcode) -> gaps(opcode, backend.entriesRootedAt(opcode), backend));

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public void plan(RulePlan plan) {
    plan.once(this::check);
  }

  private void check(RuleContext backend, FindingLog report) {

    if (!backend.cpp().actions().areRead() || backend.ask(BackendQuestions.HAS_ERRORS)) {
      return;
    }
    List<Gap> gaps = new ArrayList<>();
    OPCODES.forEach(opcode -> gaps.addAll(backend.ask(GAPS.about(opcode))));
    gaps.removeIf(gap -> NodeDefs.isComplexRoot(gap.opcode, backend));
    gaps.stream()
        .collect(Collectors.groupingBy(Gap::place, LinkedHashMap::new, Collectors.toList()))
        .forEach((place, same) -> report.add(finding(same, backend)));
  }

  private static List<Gap> gaps(Opcode opcode, List<PatternEntry> entries, RuleContext backend) {
    CppFacts cpp = backend.cpp();
    if (cpp.uses().isNamedBySelector(opcode) || cpp.uses().combineCase(opcode).isPresent()) {
      return List.of();
    }
    OperationActions actions = cpp.actions();
    boolean plain = PlainOperations.ALL.contains(opcode);
    List<Gap> gaps = new ArrayList<>();
    for (String type : keysOf(opcode, plain, cpp)) {
      for (ActionSetting setting : actions.settings(opcode, type)) {
        Span place =
            setting.place() != null ? setting.place() : actions.registration(type).orElse(null);
        if (setting.action() == Action.LEGAL
            && place != null
            && (plain || setting.source() == ActionSetting.Source.STATEMENT)) {
          boolean narrow = opcode == Isd.SIGN_EXTEND_INREG;
          Condition legal = narrow ? setting.when() : setting.when().and(actions.isLegal(type));
          Gap whole =
              new Gap(opcode, type, Lack.ANY_PATTERN, place, setting.place() == null, legal);
          leftOf(whole, plain, entries, backend).ifPresent(gaps::add);
        }
      }
    }
    return gaps;
  }

  /** The types on which an operation can occur. */
  private static List<String> keysOf(Opcode opcode, boolean plain, CppFacts cpp) {
    if (opcode == Isd.SIGN_EXTEND_INREG) {
      return List.of("i1", "i8", "i16", "i32");
    }
    List<String> keys = new ArrayList<>();
    for (String name : cpp.actions().registeredTypes()) {
      ValueType type = cpp.types().named(name);
      if (type != null
          && (plain
              ? PlainOperations.occurs(opcode, type)
              : OtherOperations.occurs(opcode, type))) {
        keys.add(name);
      }
    }
    return OtherOperations.isUntyped(opcode) ? List.of(OtherOperations.NO_TYPE) : keys;
  }

  /** What some entries leave of a gap. */
  private static Optional<Gap> leftOf(
      Gap gap, boolean plain, List<PatternEntry> entries, RuleContext backend) {
    Condition left = gap.where;
    boolean special = false;
    for (int i = 0; i < entries.size() && !left.isFalse(); i++) {
      PatternNode source = entries.get(i).source();
      if (!isOn(gap.type, source, plain, backend.cpp().types())) {
        continue;
      }
      if (plain && source.children().stream().anyMatch(LegalOpWithoutPattern::isSpecial)) {
        special = true;
      } else {
        left = left.and(backend.conditionOf(entries.get(i)).not());
      }
    }
    boolean partly = left != gap.where;
    // A statement that says Legal is taken at its word, even if its condition cannot be read.
    // One whose type cannot be read leaves an atom without a name.
    Condition where = gap.byDefault || partly || !left.isNamed() ? left.surely() : left;
    if (where.isFalse() || (partly && !isLikely(where, gap.where, backend))) {
      return Optional.empty();
    }
    Lack lack = partly ? Lack.FEATURES : special ? Lack.PLAIN_OPERANDS : Lack.ANY_PATTERN;
    return Optional.of(new Gap(gap.opcode, gap.type, lack, gap.place, gap.byDefault, where));
  }

  /**
   * Whether a gap is there with the fewest features that make an operation Legal, on a real chip.
   */
  private static boolean isLikely(Condition gap, Condition legal, RuleContext backend) {
    CppFacts cpp = backend.cpp();
    return CppRules.featuresOf(gap, cpp).equals(CppRules.featuresOf(legal, cpp))
        && backend.processors().witness(gap, legal).isPresent();
  }

  /** A pointer stands for any scalar integer. */
  private static boolean isOn(String type, PatternNode source, boolean plain, TypeSystem types) {
    ValueType named = types.named(type);
    ValueType root = source.typeCount() == 0 ? null : source.type(0);
    return (root != null && root.isPointer() && named != null && named.isScalarInteger())
        || (plain ? root != null && root.is(type) : type.equals(OtherOperations.keyOf(source)));
  }

  private static boolean isSpecial(PatternNode operand) {
    return operand.symbol() instanceof SdNode || operand.symbol() instanceof Symbol.Literal;
  }

  private static Diagnostic finding(List<Gap> gaps, RuleContext backend) {
    Gap first = gaps.get(0);
    boolean oneType = gaps.stream().allMatch(gap -> gap.type.equals(first.type));
    List<String> names =
        gaps.stream()
            .map(
                gap ->
                    gap.opcode.spelling(backend.cpp().release())
                        + (oneType ? "" : " on " + gap.type)
                        + gap.lack.remark)
            .distinct()
            .toList();
    String more = names.size() > MOST_NAMED ? " and " + (names.size() - MOST_NAMED) + " more" : "";
    List<String> features = CppRules.featuresOf(first.where, backend.cpp());
    String message =
        ("Legal%s%s, but without a pattern: %s%s. Such code ends in \"Cannot select\"%s. Add a"
                + " pattern, or make the operation Expand.")
            .formatted(
                first.byDefault ? " by default" : "",
                oneType ? " on " + first.type : "",
                String.join(", ", names.subList(0, Math.min(names.size(), MOST_NAMED))),
                more,
                features.isEmpty() ? "" : ", for instance with +" + String.join(",+", features));
    Diagnostic finding = PAGE.finding(message, first.place);
    return PlainOperations.ALL.contains(first.opcode)
        ? finding.withEvidence(
            new Diagnostic.Evidence(
                PlainOperations.sample(first.opcode, first.type, backend.cpp().release()),
                features))
        : finding;
  }
}
