package dev.tdlens.compiler.check.coverage;

import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.cpp.action.Action;
import dev.tdlens.compiler.cpp.action.ActionSetting;
import dev.tdlens.compiler.cpp.action.OperationActions;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.isel.pattern.tree.PredicateCall;
import dev.tdlens.compiler.isel.pattern.tree.Roots;
import dev.tdlens.compiler.logic.Condition;
import dev.tdlens.compiler.machine.ComplexPattern;
import dev.tdlens.compiler.machine.NodePredicate;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.machine.node.Opcode;
import dev.tdlens.compiler.machine.type.ValueType;
import dev.tdlens.compiler.query.Question;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The loads or stores that a pattern's root may take, going by its built-in checks.
 *
 * @param type that of the value in the register
 * @param resize how the value is extended or truncated; null if the pattern does not say
 * @param memory the type in memory; null if the pattern does not say
 */
record MatchedAccess(
    Opcode opcode, ValueType type, NodePredicate.@Nullable Check resize, @Nullable String memory) {
  private static final Map<NodePredicate.Check, String> FRAGMENTS =
      Map.of(
          NodePredicate.Check.NON_EXTENDING, "load",
          NodePredicate.Check.ANY_EXTENDING, "extload",
          NodePredicate.Check.SIGN_EXTENDING, "sextload",
          NodePredicate.Check.ZERO_EXTENDING, "zextload",
          NodePredicate.Check.TRUNCATING, "truncstore",
          NodePredicate.Check.NON_TRUNCATING, "store");

  private static final Question.Family<Opcode, Map<MatchedAccess, List<PatternEntry>>> ENTRIES =
      RuleContext.family("accesses of an opcode", MatchedAccess::group);

  /**
   * The entries that start with a load or a store, by what they take, in table order. A store of a
   * constant or a computed value is a special case, and is left out.
   */
  static Map<MatchedAccess, List<PatternEntry>> entries(Opcode opcode, RuleContext backend) {
    return backend.ask(ENTRIES.about(opcode));
  }

  private static Map<MatchedAccess, List<PatternEntry>> group(RuleContext backend, Opcode opcode) {
    Map<MatchedAccess, List<PatternEntry>> groups = new LinkedHashMap<>();
    for (PatternEntry entry : backend.entriesRootedAt(opcode)) {
      PatternNode root = entry.source();
      PatternNode value = opcode == Isd.STORE && root.childCount() > 0 ? root.child(0) : root;
      if (root.childCount() == (opcode == Isd.STORE ? 2 : 1)
          && value.typeCount() > 0
          && (value == root || isOpen(value))) {
        groups
            .computeIfAbsent(of(opcode, value.type(0), root), key -> new ArrayList<>())
            .add(entry);
      }
    }
    return groups;
  }

  private static MatchedAccess of(Opcode opcode, ValueType type, PatternNode root) {
    NodePredicate.Check resize = null;
    String memory = null;
    for (PredicateCall call : root.predicates()) {
      NodePredicate predicate = call.predicate();
      resize =
          predicate.checks().stream().filter(FRAGMENTS::containsKey).findFirst().orElse(resize);
      memory = predicate.memoryType() == null ? memory : predicate.memoryType().name();
    }
    return new MatchedAccess(opcode, type, resize, memory);
  }

  /** Whether a node may take any value. */
  static boolean isOpen(PatternNode node) {
    return Roots.isOpen(node) || node.symbol() instanceof ComplexPattern;
  }

  static PatternNode addressOf(PatternEntry entry) {
    return entry.source().child(entry.source().childCount() - 1);
  }

  boolean isResized() {
    return resize != null
        && resize != NodePredicate.Check.NON_EXTENDING
        && resize != NodePredicate.Check.NON_TRUNCATING;
  }

  /** Whether some access may be both this one and another. A pointer stands for any integer. */
  boolean meets(MatchedAccess other) {
    return (type == other.type
            || (type.isPointer() && other.type.isScalarInteger())
            || (other.type.isPointer() && type.isScalarInteger()))
        && (resize == null || other.resize == null || resize == other.resize)
        && (memory == null || other.memory == null || memory.equals(other.memory));
  }

  /** Where legalization is known to leave it alone. */
  Condition whenLegal(OperationActions actions) {
    return settings(actions).stream()
        .filter(setting -> setting.action() == Action.LEGAL)
        .map(ActionSetting::when)
        .reduce(Condition.FALSE, Condition::or)
        .and(actions.isLegal(type.name()));
  }

  /** Whether it is Legal in some subtarget, or its action is unknown. */
  boolean mayBeLegal(OperationActions actions) {
    return !actions.isLegal(type.name()).isFalse()
        && settings(actions).stream()
            .anyMatch(setting -> setting.action() == null || setting.action() == Action.LEGAL);
  }

  private List<ActionSetting> settings(OperationActions actions) {
    if (!isResized() || memory == null) {
      return actions.settings(opcode, type.name());
    }
    String kind =
        opcode == Isd.STORE ? Isd.STORE.name() : "ISD::" + fragment().toUpperCase(Locale.ROOT);
    return actions.resizeSettings(kind, type.name(), memory);
  }

  private String fragment() {
    return resize == null
        ? opcode.bareName().toLowerCase(Locale.ROOT)
        : FRAGMENTS.getOrDefault(resize, "");
  }

  /** In the words of LLVM's fragments, as in {@code zextloadi8 to i32}. */
  String describe() {
    String narrow = isResized() && memory != null ? memory : "";
    return fragment() + narrow + (isResized() && opcode == Isd.LOAD ? " to " : " of ") + type;
  }
}
