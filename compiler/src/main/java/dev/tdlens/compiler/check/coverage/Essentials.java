package dev.tdlens.compiler.check.coverage;

import dev.tdlens.compiler.check.cpp.NodeDefs;
import dev.tdlens.compiler.check.cpp.OtherOperations;
import dev.tdlens.compiler.check.rule.PatternPlaces;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.cpp.CppFacts;
import dev.tdlens.compiler.cpp.action.Action;
import dev.tdlens.compiler.cpp.action.ActionSetting;
import dev.tdlens.compiler.cpp.action.OperationActions;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.reach.Immediates;
import dev.tdlens.compiler.isel.reach.Shapes;
import dev.tdlens.compiler.logic.Condition;
import dev.tdlens.compiler.logic.IntegerSet;
import dev.tdlens.compiler.machine.NodePredicate.Check;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.machine.node.Opcode;
import dev.tdlens.compiler.machine.type.ValueType;
import dev.tdlens.grammar.text.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;

/** Looks for the nodes that almost every program needs, and that nothing selects. */
final class Essentials {
  /** Takes what is missing. */
  interface Gaps {
    void add(String what, String advice, Span place);
  }

  private static final List<String> NARROW_INTEGERS = List.of("i1", "i8", "i16", "i32");

  private static final int WIDEST_SCALAR = 128;

  private final RuleContext backend;
  private final Gaps gaps;
  private final CppFacts cpp;
  private final OperationActions actions;

  /** Whether all the C++ that could take a node is read. If not, only a node's kin speak for it. */
  private final boolean whole;

  /** The scalar types that are surely legal in some subtarget. */
  private final List<ValueType> scalars;

  Essentials(RuleContext backend, Gaps gaps) {
    this.backend = backend;
    this.gaps = gaps;
    cpp = backend.cpp();
    actions = cpp.actions();
    whole = actions.areRead() && cpp.uses().isSelectorRead();
    scalars =
        actions.registeredTypes().stream()
            .filter(type -> !actions.isLegal(type).surely().isFalse())
            .map(cpp.types()::named)
            .filter(type -> type != null && (type.isInteger() || type.isFloatingPoint()))
            .filter(type -> !type.isVector() && type.bits() > 1 && type.bits() <= WIDEST_SCALAR)
            .toList();
  }

  private List<ValueType> integers() {
    return scalars.stream().filter(ValueType::isInteger).toList();
  }

  /** Whether C++ may select an opcode, or replace it. */
  private boolean isLeftToCpp(Opcode opcode) {
    return cpp.uses().isDispatched(opcode) || NodeDefs.isComplexRoot(opcode, backend);
  }

  private boolean isLegal(Opcode opcode, String type) {
    Condition legal = actions.is(opcode, type, Action.LEGAL).and(actions.isLegal(type));
    return isLikely(legal, type);
  }

  private boolean isLikely(Condition gap, String type) {
    return !actions.areRead()
        || (!gap.surely().isFalse()
            && backend.processors().witness(gap, actions.isLegal(type)).isPresent());
  }

  /** Where a statement says Legal, {@code legal-op-without-pattern} reports the statement. */
  private boolean isLegalByDefault(Opcode opcode, String key, String type) {
    return actions.settings(opcode, key).stream()
        .anyMatch(
            setting ->
                setting.action() == Action.LEGAL
                    && setting.source() == ActionSetting.Source.LLVM_DEFAULT
                    && isLikely(setting.when().and(actions.isLegal(type)), type));
  }

  private void addAt(ValueType type, String what, String advice) {
    actions.registration(type.name()).ifPresent(place -> gaps.add(what, advice, place));
  }

  void constants() {
    if (isLeftToCpp(Isd.CONSTANT)) {
      return;
    }
    Map<ValueType, List<PatternEntry>> byType = new LinkedHashMap<>();
    if (whole) {
      integers().forEach(type -> byType.put(type, new ArrayList<>()));
    }
    for (PatternEntry entry : backend.entriesRootedAt(Isd.CONSTANT)) {
      byType.computeIfAbsent(entry.source().type(0), type -> new ArrayList<>()).add(entry);
    }
    if (byType.keySet().stream().anyMatch(ValueType::isPointer)) {
      return;
    }
    byType.forEach(
        (type, entries) -> {
          IntegerSet left = cpp.fragments().any(type);
          for (PatternEntry entry : entries) {
            left = left.minus(Immediates.acceptedBy(entry.source(), cpp));
          }
          // A pattern for one value, such as zero, is no sign that patterns are to take the rest.
          if (!whole && entries.stream().noneMatch(entry -> Shapes.isImmediate(entry.source()))) {
            return;
          }
          OptionalLong value = left.example();
          if (value.isEmpty() || !type.isScalarInteger() || !isLegal(Isd.CONSTANT, type.name())) {
            return;
          }
          String advice = "Add a pattern for (%s imm:$k)".formatted(type);
          if (entries.isEmpty()) {
            addAt(type, "a constant of type " + type, advice);
          } else {
            gaps.add(
                "the %s constant %d".formatted(type, value.getAsLong()),
                advice,
                PatternPlaces.of(entries.get(entries.size() - 1)));
          }
        });
  }

  void branches() {
    Optional<Span> kin =
        Stream.of(Isd.BRCOND, Isd.BR_CC)
            .flatMap(opcode -> backend.entriesRootedAt(opcode).stream())
            .findFirst()
            .map(PatternPlaces::of);
    Optional<Span> place =
        whole && !scalars.isEmpty()
            ? kin.or(() -> actions.registration(scalars.get(0).name()))
            : kin;
    if (place.isPresent() && isUnmatched(Isd.BR) && isLegal(Isd.BR, OtherOperations.NO_TYPE)) {
      gaps.add("the unconditional branch", "Add a pattern for (br bb:$to)", place.get());
    }
    if (!whole) {
      return;
    }
    for (ValueType type : scalars) {
      // The combiner makes these of a comparison and its user wherever they are Legal.
      for (Opcode opcode : List.of(Isd.BR_CC, Isd.SELECT_CC)) {
        if (isUnmatched(opcode) && isLegalByDefault(opcode, type.name(), type.name())) {
          addAt(
              type,
              spelling(opcode) + " on " + type,
              "Add a pattern, or make the operation Expand");
        }
      }
    }
    boolean comparedApart =
        integers().stream()
            .anyMatch(
                type ->
                    isLikely(
                        actions
                            .is(Isd.BR_CC, type.name(), Action.EXPAND)
                            .and(actions.isLegal(type.name())),
                        type.name()));
    if (place.isPresent()
        && comparedApart
        && isUnmatched(Isd.BRCOND)
        && isLegalByDefault(Isd.BRCOND, OtherOperations.NO_TYPE, OtherOperations.NO_TYPE)) {
      gaps.add("the conditional branch", "Add a pattern for brcond, or lower it", place.get());
    }
  }

  private boolean isUnmatched(Opcode opcode) {
    return backend.entriesRootedAt(opcode).isEmpty()
        && !isLeftToCpp(opcode)
        && cpp.uses().combineCase(opcode).isEmpty();
  }

  private String spelling(Opcode opcode) {
    return opcode.spelling(cpp.release());
  }

  /** The plain and the narrow loads or stores of each scalar type. */
  void accesses(Opcode opcode) {
    Map<MatchedAccess, List<PatternEntry>> matched = MatchedAccess.entries(opcode, backend);
    Map<MatchedAccess, Span> wanted = new LinkedHashMap<>();
    if (whole && !isLeftToCpp(opcode)) {
      for (ValueType type : scalars) {
        Span place = actions.registration(type.name()).orElse(null);
        if (place != null) {
          if (isLegalByDefault(opcode, type.name(), type.name())) {
            wanted.put(
                new MatchedAccess(
                    opcode,
                    type,
                    opcode == Isd.LOAD ? Check.NON_EXTENDING : Check.NON_TRUNCATING,
                    type.name()),
                place);
          }
          narrow(opcode, type, true).forEach(access -> wanted.put(access, place));
        }
      }
    }
    // A selector that names the opcode has patterns too, and takes only special cases itself.
    Map<MatchedAccess, Span> beside = new LinkedHashMap<>();
    for (Opcode kin : List.of(opcode, opcode == Isd.LOAD ? Isd.STORE : Isd.LOAD)) {
      MatchedAccess.entries(kin, backend)
          .forEach(
              (access, entries) -> {
                if (access.isResized()
                    && access.type().isScalarInteger()
                    && isKin(access, opcode, matched)) {
                  narrow(opcode, access.type(), false).stream()
                      .filter(
                          each ->
                              actions.areRead() || Objects.equals(each.memory(), access.memory()))
                      .forEach(each -> beside.putIfAbsent(each, PatternPlaces.of(entries.get(0))));
                }
              });
    }
    wanted.putAll(beside);
    wanted.forEach(
        (access, place) -> {
          if (matched.keySet().stream().noneMatch(access::meets)
              && isLikely(access.whenLegal(actions), access.type().name())) {
            String setter = opcode == Isd.LOAD ? "setLoadExtAction" : "setTruncStoreAction";
            gaps.add(
                access.describe(),
                access.isResized()
                    ? "Add a pattern, or change its action with " + setter
                    : "Add a pattern",
                place);
          }
        });
  }

  /** Whether patterns, and not C++, evidently select such accesses to the type of another. */
  private boolean isKin(
      MatchedAccess other, Opcode opcode, Map<MatchedAccess, List<PatternEntry>> matched) {
    return other.opcode() == opcode
        || (!isLeftToCpp(opcode)
            && matched.keySet().stream().anyMatch(own -> own.type() == other.type()));
  }

  /** The accesses to less memory than a type has. LLVM widens a store of one bit itself. */
  private List<MatchedAccess> narrow(Opcode opcode, ValueType type, boolean bits) {
    List<MatchedAccess> accesses = new ArrayList<>();
    for (String name : type.isInteger() ? NARROW_INTEGERS : List.of("f32", "f64")) {
      ValueType memory = cpp.types().named(name);
      if (memory != null
          && memory.bits() < type.bits()
          && (memory.bits() > 1 || (bits && opcode == Isd.LOAD))) {
        List<Check> kinds =
            opcode == Isd.STORE
                ? List.of(Check.TRUNCATING)
                : type.isInteger() && memory.bits() > 1
                    ? List.of(Check.ZERO_EXTENDING, Check.SIGN_EXTENDING, Check.ANY_EXTENDING)
                    : List.of(type.isInteger() ? Check.ZERO_EXTENDING : Check.ANY_EXTENDING);
        kinds.forEach(kind -> accesses.add(new MatchedAccess(opcode, type, kind, name)));
      }
    }
    return accesses;
  }

  /** Addresses, sign extension in a register, and the markers around a call. */
  void others() {
    List<ValueType> integers = integers();
    if (!whole || integers.isEmpty()) {
      return;
    }
    ValueType widest = Collections.max(integers, Comparator.comparingInt(ValueType::bits));
    // Any of the integers may be the pointer.
    for (Opcode opcode : List.of(Isd.FRAME_INDEX, Isd.GLOBAL_ADDRESS)) {
      if (isUnmatched(opcode)
          && integers.stream()
              .allMatch(type -> actions.is(opcode, type.name(), Action.LEGAL).isTrue())) {
        addAt(
            widest,
            "a " + spelling(opcode) + " that is used as a value",
            "Select it in C++ or with a pattern, or make it Custom");
      }
    }
    if (!isLeftToCpp(Isd.SIGN_EXTEND_INREG)) {
      Set<String> matched = new HashSet<>();
      backend
          .entriesRootedAt(Isd.SIGN_EXTEND_INREG)
          .forEach(entry -> matched.add(OtherOperations.keyOf(entry.source())));
      for (String name : NARROW_INTEGERS) {
        ValueType narrow = cpp.types().named(name);
        if (narrow != null
            && narrow.bits() < widest.bits()
            && !matched.contains(name)
            && isLegalByDefault(Isd.SIGN_EXTEND_INREG, name, widest.name())) {
          addAt(
              widest,
              "sext_inreg from " + name,
              "Add a pattern, or make SIGN_EXTEND_INREG Expand on " + name);
        }
      }
    }
    for (Opcode opcode : List.of(Isd.CALLSEQ_START, Isd.CALLSEQ_END)) {
      String maker = "get" + opcode.bareName();
      if (isUnmatched(opcode)) {
        cpp.folder().outlines().stream()
            .flatMap(outline -> outline.spansOf(maker).stream())
            .findFirst()
            .ifPresent(
                place -> gaps.add(spelling(opcode), "Add a pseudo with a pattern for it", place));
      }
    }
  }
}
