package dev.tdlens.compiler.isel.global;

import dev.tdlens.compiler.isel.global.mir.GenericTest;
import dev.tdlens.compiler.isel.global.mir.GenericTest.Kind;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.machine.NodePredicate;
import dev.tdlens.compiler.machine.NodePredicate.Check;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.StringValue;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Turns the predicates of fragments into tests of a generic instruction. GlobalISel takes one
 * built-in check from each fragment, and then its {@code GISelPredicateCode}.
 */
final class FragmentTests {
  private static final Set<Check> ORDERINGS =
      EnumSet.range(Check.MONOTONIC, Check.WEAKER_THAN_RELEASE);

  private static final Set<Check> IN_OPCODE =
      EnumSet.of(Check.SIGN_EXTENDING, Check.ZERO_EXTENDING);

  private FragmentTests() {}

  static boolean isOnImmediate(NodePredicate predicate) {
    return predicate.subject() != NodePredicate.Subject.NODE;
  }

  static boolean hasCode(NodePredicate predicate) {
    return predicate.def().find("GISelPredicateCode") instanceof StringValue code
        && !code.value().isEmpty();
  }

  /**
   * Adds the tests for one predicate, and tells whether GlobalISel knows how to test it.
   *
   * @param equivalent the node's {@code GINodeEquiv}
   */
  static boolean add(
      NodePredicate predicate,
      PatternNode node,
      @Nullable Def equivalent,
      List<GenericTest> tests) {
    if (isOnImmediate(predicate)) {
      return tests.add(new GenericTest(Kind.IMMEDIATE_RANGE, predicate.def().label()));
    }
    int before = tests.size();
    Set<Check> checks = predicate.checks();
    GenericTest access = ofAddress(predicate);
    access = access != null ? access : ofExtension(predicate, node);
    boolean inOpcode =
        (checks.contains(Check.SIGN_EXTENDING) && sets(equivalent, "IfSignExtend"))
            || (checks.contains(Check.ZERO_EXTENDING) && sets(equivalent, "IfZeroExtend"));
    if (access == null && equivalent == null && !Collections.disjoint(checks, IN_OPCODE)) {
      // The equivalent that is yet to be declared may well have an opcode for it.
      access = new GenericTest(Kind.EXTENSION, predicate.def().label());
    } else if (access == null && !inOpcode) {
      access = predicate.memoryType() != null ? ofSize(predicate, node) : ofOrdering(checks);
    }
    if (access != null) {
      tests.add(access);
    }
    if (checks.contains(Check.NO_USE)) {
      tests.add(new GenericTest(Kind.NO_USE, "the result is not used"));
    }
    if (checks.contains(Check.ONE_USE)) {
      tests.add(new GenericTest(Kind.ONE_USE, "the result has one use"));
    }
    if (hasCode(predicate)) {
      tests.add(new GenericTest(Kind.INSTRUCTION_CODE, predicate.def().label()));
    }
    return tests.size() > before || inOpcode || checks.contains(Check.UNINDEXED);
  }

  static boolean sets(@Nullable Def equivalent, String field) {
    return equivalent != null && equivalent.isSet(field);
  }

  private static @Nullable GenericTest ofAddress(NodePredicate predicate) {
    List<Long> spaces = predicate.addressSpaces();
    if (spaces != null && !spaces.isEmpty()) {
      return new GenericTest(Kind.ADDRESS_SPACE, "address space in " + spaces);
    }
    return predicate.minAlignment() > 0
        ? new GenericTest(Kind.ALIGNMENT, "aligned to " + predicate.minAlignment())
        : null;
  }

  private static @Nullable GenericTest ofExtension(NodePredicate predicate, PatternNode node) {
    Set<Check> checks = predicate.checks();
    if (checks.contains(Check.NON_EXTENDING) || checks.contains(Check.NON_TRUNCATING)) {
      return new GenericTest(Kind.EXTENSION, "memory as wide as the value");
    } else if (checks.contains(Check.TRUNCATING) && predicate.memoryType() != null) {
      return ofSize(predicate, node);
    }
    return checks.contains(Check.ANY_EXTENDING) || checks.contains(Check.TRUNCATING)
        ? new GenericTest(Kind.EXTENSION, "memory narrower than the value")
        : null;
  }

  private static GenericTest ofSize(NodePredicate predicate, PatternNode node) {
    Def type = Objects.requireNonNull(predicate.memoryType());
    long bits = type.integer("Size");
    if (bits == 0) {
      throw new Skip.Stop(SkipReason.NO_LOW_LEVEL_TYPE, node, type.label());
    }
    return new GenericTest(Kind.MEMORY_SIZE, (bits + 7) / 8 + "-byte access");
  }

  private static @Nullable GenericTest ofOrdering(Set<Check> checks) {
    return checks.stream()
        .filter(ORDERINGS::contains)
        .map(check -> check.name().toLowerCase(Locale.ROOT).replace('_', ' '))
        .map(ordering -> new GenericTest(Kind.ORDERING, ordering))
        .findFirst()
        .orElse(null);
  }
}
