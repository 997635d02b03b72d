package dev.tdlens.compiler.cpp.subtarget;

import static dev.tdlens.compiler.cpp.value.CppValue.Opaque.UNKNOWN;

import dev.tdlens.compiler.cpp.interpret.ClassHierarchy;
import dev.tdlens.compiler.cpp.interpret.CppIndex;
import dev.tdlens.compiler.cpp.interpret.CppInterpreter;
import dev.tdlens.compiler.cpp.interpret.Invocation;
import dev.tdlens.compiler.cpp.interpret.ModelledObject;
import dev.tdlens.compiler.cpp.value.CppValue;
import dev.tdlens.compiler.cpp.value.Int;
import dev.tdlens.compiler.cpp.value.Operators;
import dev.tdlens.compiler.logic.Condition;
import dev.tdlens.compiler.logic.Logic;
import dev.tdlens.compiler.logic.Proposition;
import dev.tdlens.compiler.machine.Feature;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.StringValue;
import dev.tdlens.compiler.record.Value;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The subtarget, for all feature sets at once. A getter means its body if that can be read, else
 * the field that TableGen generates it for, else what an {@code AssemblerPredicate} says of it.
 */
public final class SubtargetObject implements ModelledObject {
  private final Features features;
  private final CppIndex index;
  private final Logic logic;
  private final SubtargetFields fields;
  private final Map<String, Def> assemblerPredicates = new HashMap<>();
  private final Map<String, CppValue> getters = new ConcurrentHashMap<>();
  private final Map<String, Optional<CppValue>> fieldValues = new ConcurrentHashMap<>();

  /** Takes the target's {@code Predicate} defs. */
  public SubtargetObject(Features features, List<Def> predicates, CppIndex index, Logic logic) {
    this.features = features;
    this.index = index;
    this.logic = logic;
    this.fields = new SubtargetFields(features, index, this);
    for (Def predicate : predicates) {
      GetterTest test = getterTest(predicate);
      if (test != null && assemblerTest(predicate) != null) {
        assemblerPredicates.putIfAbsent(test.getter(), predicate);
      }
    }
  }

  private static @Nullable GetterTest getterTest(Def predicate) {
    return predicate.find("CondString") instanceof StringValue code
        ? GetterTest.of(code.value())
        : null;
  }

  private @Nullable Condition assemblerTest(Def predicate) {
    Value test = predicate.find("AssemblerCondDag");
    return test == null ? null : features.ofAssemblerTest(test);
  }

  /**
   * The variables that are known to hold the subtarget: the one that TableGen's own code uses, and
   * any whose getter a predicate sets beside a test of features.
   */
  public Set<String> names() {
    Set<String> names = new HashSet<>(Set.of(GetterTest.SUBTARGET));
    for (Def predicate : assemblerPredicates.values()) {
      names.add(Objects.requireNonNull(getterTest(predicate)).receiver());
    }
    return names;
  }

  @Override
  public boolean isOfClass(String name, ClassHierarchy classes) {
    return classes.isSubtarget(name);
  }

  @Override
  public String spelling() {
    return "Subtarget";
  }

  @Override
  public @Nullable CppValue field(String name, CppInterpreter run) {
    Optional<CppValue> value = fieldValues.get(name);
    if (value == null) {
      int cuts = run.cuts();
      value = run.under(Condition.TRUE, () -> Optional.ofNullable(fields.valueOf(name, run)));
      if (run.cuts() == cuts) {
        fieldValues.putIfAbsent(name, value);
      }
    }
    return value.orElse(null);
  }

  @Override
  public @Nullable CppValue call(Invocation call, CppInterpreter run) {
    if (!call.arguments().isEmpty()) {
      return withArguments(call, run);
    }
    CppValue value = getters.get(call.name());
    if (value == null) {
      int cuts = run.cuts();
      value = run.under(Condition.TRUE, () -> getter(call, run));
      if (run.cuts() == cuts) {
        getters.putIfAbsent(call.name(), value);
      }
    }
    return value;
  }

  private @Nullable CppValue withArguments(Invocation call, CppInterpreter run) {
    String argument = call.argument(0).spelling();
    Condition test = null;
    if (argument != null && call.name().equals("hasFeature")) {
      Feature feature = features.ofDefNamed(argument.substring(argument.lastIndexOf(':') + 1));
      test = feature == null ? null : features.on(feature);
    } else if (argument != null && call.name().equals("checkFeatures")) {
      test = features.ofFlags(argument.replace("\"", ""));
    }
    return test != null ? Int.bool(test) : run.callMethod(this, call);
  }

  private CppValue getter(Invocation call, CppInterpreter run) {
    String name = call.name();
    String field = Character.toUpperCase(name.charAt(0)) + name.substring(1);
    List<Feature> setters = features.setting(field);
    boolean generated = !setters.isEmpty() && SubtargetFields.isFlag(setters.get(0));
    CppValue value = generated && mayBeOverridden(name) ? null : run.callMethod(this, call);
    if (value == null && generated) {
      value = field(field, run);
    }
    if (name.equals(GetterTest.LITTLE_ENDIAN)
        && (value == null
            || value instanceof CppValue.Opaque
            || (value instanceof Int flag && !flag.bit(0).isReadable()))) {
      String reason = "the triple is not known, and most are little-endian";
      return new CppValue.Opaque(name + "()", new Proposition.Default(Condition.TRUE, reason));
    }
    boolean unnamed =
        value instanceof Int number ? !number.bit(0).isNamed() : UNKNOWN.equals(value);
    return value == null || unnamed ? unread(name) : value;
  }

  /** A base class may define a getter that the generated one overrides. */
  private boolean mayBeOverridden(String getter) {
    return index.functions(getter).stream()
        .anyMatch(function -> function.code().text().contains("virtual bool " + getter + "("));
  }

  private CppValue unread(String getter) {
    Def predicate = assemblerPredicates.get(getter);
    Condition assembler = predicate == null ? null : assemblerTest(predicate);
    Feature namesake = features.namedLike(getter);
    if (predicate != null && assembler != null) {
      GetterTest test = getterTest(predicate);
      boolean negated = test != null && test.negated();
      Condition meaning = negated ? assembler.not() : assembler;

      // Selection needs all that the assembler needs, and perhaps more.
      String reason =
          "it cannot be read, and the assembler's test of " + predicate.name() + " holds";
      Condition rest =
          logic.opaque(getter, new Proposition.Default(Condition.of(!negated), reason));
      return Int.bool(negated ? meaning.or(rest) : meaning.and(rest));
    } else if (namesake != null) {
      String reason = "it cannot be read, so it follows the feature '" + namesake.name() + "'";
      return new CppValue.Opaque(
          getter + "()", new Proposition.Default(features.on(namesake), reason));
    }
    return Operators.unreadCall(getter, List.of());
  }
}
