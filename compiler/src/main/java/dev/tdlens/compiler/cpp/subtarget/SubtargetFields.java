package dev.tdlens.compiler.cpp.subtarget;

import static dev.tdlens.compiler.cpp.value.CppValue.Opaque.UNKNOWN;

import dev.tdlens.compiler.cpp.interpret.CppIndex;
import dev.tdlens.compiler.cpp.interpret.CppInterpreter;
import dev.tdlens.compiler.cpp.interpret.ModelledObject;
import dev.tdlens.compiler.cpp.value.Choice;
import dev.tdlens.compiler.cpp.value.CppValue;
import dev.tdlens.compiler.cpp.value.Int;
import dev.tdlens.compiler.logic.Condition;
import dev.tdlens.compiler.logic.Proposition;
import dev.tdlens.compiler.machine.Feature;
import dev.tdlens.grammar.cpp.CppExpr;
import dev.tdlens.grammar.cpp.CppFunction;
import dev.tdlens.grammar.cpp.CppOutline;
import dev.tdlens.grammar.cpp.CppVariable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The values that features give to the fields of the subtarget. */
final class SubtargetFields {
  private static final Pattern ASSIGNMENT = Pattern.compile("\\b(\\w++)\\s*[|&]?=(?!=)\\s*([^;]*)");

  private final Features features;
  private final CppIndex index;
  private final ModelledObject self;

  /** The fields that the subtarget's methods assign, and whether they only ever clear them. */
  private final Map<String, Boolean> overwritten = new HashMap<>();

  private final Map<String, String> initialised = new HashMap<>();

  SubtargetFields(Features features, CppIndex index, ModelledObject self) {
    this.features = features;
    this.index = index;
    this.self = self;
    for (CppOutline outline : index.outlines()) {
      for (CppFunction function : outline.functions()) {
        if (index.classes().isSubtarget(function.owner())) {
          noteWrites(function);
        }
      }
    }
  }

  /** Setting a field to true is how a triple adds a feature, which a feature list then names. */
  private void noteWrites(CppFunction function) {
    Matcher write = ASSIGNMENT.matcher(function.code().text());
    write.region(function.extent().start(), function.extent().end());
    while (write.find()) {
      if (!write.group(2).equals("true")) {
        overwritten.merge(write.group(1), write.group(2).equals("false"), Boolean::logicalAnd);
      }
    }
    for (CppFunction.Initializer initializer : function.initializers()) {
      if (initializer.arguments().size() == 1) {
        initialised.put(initializer.name(), initializer.arguments().get(0));
      }
    }
  }

  /** The value of a field; null if no feature sets it and the subtarget declares no such flag. */
  @Nullable CppValue valueOf(String field, CppInterpreter run) {
    List<Feature> setters = features.setting(field);
    if (setters.isEmpty()) {
      return unset(field, run);
    }
    CppValue initial = initial(field, run);
    boolean flag = isFlag(setters.get(0));
    CppValue value = flag ? flag(setters, initial) : highest(field, setters, initial, run);
    Boolean onlyCleared = overwritten.get(field);
    if (onlyCleared == null) {
      return value;
    }
    String reason = "the subtarget's C++ may overwrite what the features give";
    Condition kept =
        run.backend()
            .logic()
            .opaque(field + ".kept", new Proposition.Default(Condition.TRUE, reason));
    CppValue other = CppValue.Opaque.named(field);
    return Choice.of(kept, value, onlyCleared ? Int.FALSE : other);
  }

  static boolean isFlag(Feature feature) {
    return feature.value().equals("true") || feature.value().equals("false");
  }

  private @Nullable CppValue unset(String field, CppInterpreter run) {
    CppVariable variable = index.variable(field, index.classes()::isSubtarget);
    if (variable == null || !variable.type().name().equals("bool")) {
      return null;
    }
    boolean set =
        variable.kind() == CppVariable.Kind.MUTABLE && Int.TRUE.equals(initial(field, run));
    return set
        ? new CppValue.Opaque(field, new Proposition.Default(Condition.TRUE, "it starts as true"))
        : null;
  }

  private CppValue initial(String field, CppInterpreter run) {
    String written = initialised.get(field);
    if (written != null) {
      return constant(written, run);
    }
    CppVariable variable = index.variable(field, index.classes()::isSubtarget);
    CppExpr initial = variable == null ? null : variable.initial().orElse(null);
    return initial == null ? UNKNOWN : run.evaluate(initial, self, "");
  }

  private CppValue constant(String text, CppInterpreter run) {
    boolean number = !text.isEmpty() && Character.isDigit(text.charAt(0));
    return run.evaluate(number ? new CppExpr.Integral(text) : new CppExpr.Name(text), self, "");
  }

  private CppValue flag(List<Feature> setters, CppValue initial) {
    boolean cleared = setters.get(0).value().equals("false");
    Condition value = initial instanceof Int given ? given.isNonZero() : Condition.of(cleared);
    for (Feature feature : setters) {
      value = features.on(feature).choose(Condition.of(feature.value().equals("true")), value);
    }
    return Int.bool(value);
  }

  /** A field that is no flag takes the highest value of any feature that is on. */
  private CppValue highest(
      String field, List<Feature> setters, CppValue initial, CppInterpreter run) {
    TreeMap<Long, List<Feature>> byValue = new TreeMap<>();
    for (Feature feature : setters) {
      if (!(constant(feature.value(), run) instanceof Int number && number.isConstant())) {
        return CppValue.Opaque.named(field);
      }
      byValue.computeIfAbsent(number.value(), key -> new ArrayList<>()).add(feature);
    }
    CppValue value = initial instanceof Int ? initial : CppValue.Opaque.named(field);
    long floor = initial instanceof Int given ? given.value() : Long.MIN_VALUE;
    for (Map.Entry<Long, List<Feature>> level : byValue.tailMap(floor).entrySet()) {
      for (Feature feature : level.getValue()) {
        value = Choice.of(features.on(feature), Int.of(level.getKey(), 32, false), value);
      }
    }
    return value;
  }
}
