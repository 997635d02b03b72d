package dev.tdlens.compiler.eval.expand;

import dev.tdlens.compiler.eval.term.Bindings;
import dev.tdlens.compiler.eval.term.Instance;
import dev.tdlens.compiler.eval.term.Variable;
import dev.tdlens.compiler.record.BitsValue;
import dev.tdlens.compiler.record.ListValue;
import dev.tdlens.compiler.record.Type;
import dev.tdlens.compiler.record.UnsetValue;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.grammar.text.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The name and template parameters of a class or multiclass. Only its declaration changes it. */
public final class Signature {
  /** A template parameter. One without a default has {@code ?} in its place. */
  public record Parameter(String name, Variable variable, Value defaultValue, Span span) {
    /** Whether an argument must be given, as it must when any part of the default is unset. */
    public boolean isRequired() {
      return hasUnsetPart(defaultValue);
    }
  }

  /** Values for the first parameters in order, then for the named ones. */
  public record Arguments(List<Value> values, List<Variable> named) {
    public int positional() {
      return values.size() - named.size();
    }

    static Arguments of(Instance instance) {
      return new Arguments(List.of(instance.arguments()), instance.site().named());
    }
  }

  private final String name;
  private final String qualifier;
  private final Span span;
  private final Variable implicitName;
  private final List<Parameter> parameters = new ArrayList<>();

  private Signature(String name, String separator, Span span) {
    this.name = name;
    this.qualifier = name + separator;
    this.span = span;
    this.implicitName = variable("NAME", Type.STRING);
  }

  public static Signature ofClass(String name, Span span) {
    return new Signature(name, ":", span);
  }

  public static Signature ofMulticlass(String name, Span span) {
    return new Signature(name, "::", span);
  }

  private static boolean hasUnsetPart(Value value) {
    if (value instanceof BitsValue bits) {
      return List.of(bits.toArray()).contains(UnsetValue.UNSET);
    }
    if (value instanceof ListValue list) {
      for (int i = 0; i < list.size(); i++) {
        if (hasUnsetPart(list.get(i))) {
          return true;
        }
      }
    }
    return value == UnsetValue.UNSET;
  }

  public String name() {
    return name;
  }

  public Span span() {
    return span;
  }

  /** What {@code NAME} means inside. */
  public Variable implicitName() {
    return implicitName;
  }

  /** The variable that stands for a parameter of this name. */
  public Variable variable(String parameter, Type type) {
    return new Variable((qualifier + parameter).intern(), type);
  }

  public List<Parameter> parameters() {
    return Collections.unmodifiableList(parameters);
  }

  public void add(Parameter parameter) {
    parameters.add(parameter);
  }

  public @Nullable Parameter find(String parameter) {
    for (int i = 0; i < parameters.size(); i++) {
      if (parameters.get(i).name().equals(parameter)) {
        return parameters.get(i);
      }
    }
    return null;
  }

  /** Binds each parameter to its argument, or else to its default. */
  public Bindings bind(Arguments arguments) {
    Bindings bindings = Bindings.NONE;
    int positional = arguments.positional();
    for (int i = 0; i < parameters.size(); i++) {
      Parameter parameter = parameters.get(i);
      int named = i < positional ? -1 : arguments.named().indexOf(parameter.variable());
      int given = named < 0 ? i : positional + named;
      boolean isGiven = i < positional || named >= 0;
      bindings =
          bindings.with(
              parameter.variable(),
              isGiven ? arguments.values().get(given) : parameter.defaultValue());
    }
    return bindings;
  }
}
