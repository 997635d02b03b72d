package dev.tdlens.compiler.machine;

import dev.tdlens.compiler.record.BitValue;
import dev.tdlens.compiler.record.DagValue;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.compiler.release.LlvmRelease;
import dev.tdlens.compiler.release.PatternTrait;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a fragment asks of a node: all of its built-in checks, and then its C++.
 *
 * @param def the fragment
 * @param subject what the C++ is about
 * @param code the {@code ImmediateCode} or {@code PredicateCode}; may be empty
 * @param operands the fragment's parameters if the C++ reads them, else null
 * @param memoryType the {@code ValueType} def of the memory that must be accessed
 * @param scalarMemoryType the same for each lane of that memory
 * @param addressSpaces those allowed; null if any is
 * @param minAlignment in bytes; 0 if any will do
 * @param codeKey equal for two predicates just when LLVM writes the same C++ for them, and so gives
 *     them one number
 */
public record NodePredicate(
    Def def,
    Subject subject,
    String code,
    @Nullable List<String> operands,
    Set<Check> checks,
    @Nullable Def memoryType,
    @Nullable Def scalarMemoryType,
    @Nullable List<Long> addressSpaces,
    long minAlignment,
    String codeKey) {
  private static final int MAX_DEPTH = 64;

  /** What a predicate's C++ is given: the node {@code N}, or its constant as {@code Imm}. */
  public enum Subject {
    NODE,
    INT64,
    APINT,
    APFLOAT
  }

  /** A built-in check, with the value of the field that asks for it. */
  public enum Check {
    LOAD("IsLoad", true),
    STORE("IsStore", true),
    ATOMIC("IsAtomic", true),
    UNINDEXED("IsUnindexed", true),
    NON_EXTENDING("IsNonExtLoad", true),
    ANY_EXTENDING("IsAnyExtLoad", true),
    SIGN_EXTENDING("IsSignExtLoad", true),
    ZERO_EXTENDING("IsZeroExtLoad", true),
    TRUNCATING("IsTruncStore", true),
    NON_TRUNCATING("IsTruncStore", false),
    MONOTONIC("IsAtomicOrderingMonotonic", true),
    ACQUIRE("IsAtomicOrderingAcquire", true),
    RELEASE("IsAtomicOrderingRelease", true),
    ACQUIRE_RELEASE("IsAtomicOrderingAcquireRelease", true),
    SEQUENTIALLY_CONSISTENT("IsAtomicOrderingSequentiallyConsistent", true),
    ACQUIRE_OR_STRONGER("IsAtomicOrderingAcquireOrStronger", true),
    WEAKER_THAN_ACQUIRE("IsAtomicOrderingAcquireOrStronger", false),
    RELEASE_OR_STRONGER("IsAtomicOrderingReleaseOrStronger", true),
    WEAKER_THAN_RELEASE("IsAtomicOrderingReleaseOrStronger", false),
    NO_USE("HasNoUse", true),
    ONE_USE("HasOneUse", true);

    private final String field;
    private final boolean value;

    Check(String field, boolean value) {
      this.field = field;
      this.value = value;
    }

    /** The kinds of access that the check is about; none if it needs no access. */
    private Set<Check> accesses() {
      return switch (this) {
        case LOAD, STORE, ATOMIC, NO_USE, ONE_USE -> Set.of();
        case UNINDEXED -> EnumSet.of(LOAD, STORE);
        case TRUNCATING, NON_TRUNCATING -> EnumSet.of(STORE);
        default -> isExtension() ? EnumSet.of(LOAD, ATOMIC) : EnumSet.of(ATOMIC);
      };
    }

    private boolean isAccess() {
      return this == LOAD || this == STORE || this == ATOMIC;
    }

    private boolean isExtension() {
      return compareTo(NON_EXTENDING) >= 0 && compareTo(ZERO_EXTENDING) <= 0;
    }
  }

  /** The predicate of a fragment, or null if it asks nothing. */
  static @Nullable NodePredicate read(Def def, List<String> parameters, LlvmRelease release) {
    Set<Check> checks = EnumSet.noneOf(Check.class);
    for (Check check : Check.values()) {
      if (def.find(check.field) == BitValue.of(check.value)) {
        checks.add(check);
      }
    }
    String immediate = def.string("ImmediateCode");
    String code = immediate.isEmpty() ? def.string("PredicateCode") : immediate;
    if (code.isEmpty() && checks.stream().allMatch(check -> !check.accesses().isEmpty())) {
      return null;
    }
    Subject subject = immediate.isEmpty() ? Subject.NODE : immediateSubject(def);
    boolean memory = checks.stream().anyMatch(Check::isAccess);
    return new NodePredicate(
        def,
        subject,
        code,
        def.find("PredicateCodeUsesOperands") == BitValue.ONE ? parameters : null,
        Collections.unmodifiableSet(checks),
        def.isSet("MemoryVT") ? def.def("MemoryVT") : null,
        def.isSet("ScalarMemoryVT") ? def.def("ScalarMemoryVT") : null,
        memory && def.isSet("AddressSpaces") ? def.integers("AddressSpaces") : null,
        memory && def.isSet("MinAlignment") ? Math.max(0, def.integer("MinAlignment")) : 0,
        (subject == Subject.NODE ? builtInKey(def, checks, release) : subject) + "\n" + code);
  }

  private static Subject immediateSubject(Def def) {
    if (def.find("IsAPInt") == BitValue.ONE) {
      return Subject.APINT;
    }
    return def.find("IsAPFloat") == BitValue.ONE ? Subject.APFLOAT : Subject.INT64;
  }

  /** Tells apart what {@code TreePredicateFn::getCodeToRunOnSDNode} spells differently. */
  private static String builtInKey(Def def, Set<Check> checks, LlvmRelease release) {
    List<Object> key = new ArrayList<>(List.of(nodeClass(def, 0)));
    Check access = checks.stream().filter(Check::isAccess).findFirst().orElse(null);
    for (String field : List.of("AddressSpaces", "MinAlignment", "MemoryVT", "ScalarMemoryVT")) {
      if (access != null && def.isSet(field) && !def.get(field).toString().equals("0")) {
        key.add(field + def.get(field) + (field.startsWith("Scalar") ? access : ""));
      }
    }
    boolean untested = access == Check.ATOMIC && !release.has(PatternTrait.ATOMIC_EXTENSION_CHECKS);
    for (Check check : checks) {
      if (check.isExtension() && untested) {
        key.add("never");
      } else if (!check.isAccess()) {
        key.add(check.accesses().isEmpty() ? check : access + " " + check);
      }
    }
    return key.toString();
  }

  /** The C++ class to which the node at the root of a fragment or tree is cast. */
  private static String nodeClass(Value root, int depth) {
    if (depth < MAX_DEPTH && root instanceof DagValue dag) {
      boolean cast = !(dag.operator() instanceof Def operator) || operator.isA("ValueType");
      return nodeClass(cast && dag.size() == 1 ? dag.argument(0) : dag.operator(), depth + 1);
    }
    if (depth < MAX_DEPTH && root instanceof Def def && def.isA("PatFrags")) {
      List<Value> trees = def.list("Fragments").elements();
      return trees.isEmpty() ? "" : nodeClass(trees.get(0), depth + 1);
    }
    return root instanceof Def def && def.isA("SDNode") ? def.string("SDClass") : "SDNode";
  }

  /** Why LLVM cannot write C++ for the predicate, which matters once a pattern uses it. */
  public @Nullable String flaw() {
    long accesses = checks.stream().filter(Check::isAccess).count();
    if (accesses > 1 || checks.stream().filter(Check::isExtension).count() > 1) {
      return "It asks for two kinds of access or extension that exclude each other.";
    }
    for (Check check : checks) {
      if (!check.accesses().isEmpty() && Collections.disjoint(check.accesses(), checks)) {
        List<String> needed = check.accesses().stream().map(access -> access.field).toList();
        return "It sets " + check.field + " without " + String.join(" or ", needed) + ".";
      }
    }
    boolean typed = memoryType != null || scalarMemoryType != null;
    if (accesses == 0) {
      return typed ? "It gives a memory type without IsLoad, IsStore or IsAtomic." : null;
    }
    if (subject != Subject.NODE) {
      return "It tests an immediate and a memory access at once.";
    }
    boolean refined = checks.stream().anyMatch(check -> !check.accesses().isEmpty());
    return refined || typed || addressSpaces != null || minAlignment > 0
        ? null
        : "It sets IsLoad, IsStore or IsAtomic but asks nothing about the access.";
  }

  @Override
  public int hashCode() {
    return def.hashCode();
  }
}
