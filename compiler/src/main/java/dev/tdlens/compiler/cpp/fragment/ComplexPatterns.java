package dev.tdlens.compiler.cpp.fragment;

import dev.tdlens.compiler.cpp.value.Choice;
import dev.tdlens.compiler.cpp.value.CppValue;
import dev.tdlens.compiler.cpp.value.TypeValue;
import dev.tdlens.compiler.dag.Edge;
import dev.tdlens.compiler.logic.Condition;
import dev.tdlens.compiler.machine.ComplexPattern;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs the function of a complex pattern on one node, in one subtarget. */
public final class ComplexPatterns {
  /** What the function answers; it yields parts only if it accepts. */
  public record Answer(boolean accepted, List<Part> parts) {}

  private final Fragments fragments;
  private final Function<Condition, Optional<Boolean>> subtarget;

  /** The subtarget decides conditions, and is empty on those that rest on unreadable code. */
  public ComplexPatterns(Fragments fragments, Function<Condition, Optional<Boolean>> subtarget) {
    this.fragments = fragments;
    this.subtarget = subtarget;
  }

  /**
   * Empty if whether the function accepts cannot be read.
   *
   * @param inputs the root and the parent where the pattern wants them, and then the value
   */
  public Optional<Answer> ask(ComplexPattern complex, List<Edge> inputs) {
    Map<String, CppValue> variables = new LinkedHashMap<>();
    inputs.forEach(input -> variables.put("In" + variables.size(), new NodeObject(input)));
    StringBuilder results = new StringBuilder();
    for (int i = 0; i < complex.operandCount(); i++) {
      variables.put("Out" + i, CppValue.Opaque.UNKNOWN);
      results.append(", Out").append(i);
    }
    String call = complex.function() + "(" + String.join(", ", variables.keySet()) + ")";
    if (!(fragments.run("return {" + call + results + "};", variables)
        instanceof CppValue.Items items)) {
      return Optional.empty();
    }
    List<CppValue> values = items.elements();
    return subtarget
        .apply(fragments.truth(values.get(0)))
        .map(yes -> new Answer(yes, yes ? parts(values.subList(1, values.size())) : List.of()));
  }

  private List<Part> parts(List<CppValue> values) {
    return values.stream().map(this::chosen).map(this::part).toList();
  }

  private CppValue chosen(CppValue value) {
    return Choice.casesOf(value).stream()
        .filter(each -> subtarget.apply(each.when()).orElse(false))
        .map(Choice.Case::value)
        .findFirst()
        .orElse(CppValue.Opaque.UNKNOWN);
  }

  private Part part(CppValue value) {
    if (value instanceof NodeObject node) {
      return new Part.Existing(node.edge());
    } else if (value instanceof ConstantObject constant && constant.bits().isConstant()) {
      return new Part.Immediate(constant.signExtended().value(), typeName(constant.type()));
    } else if (value instanceof BuiltObject built) {
      String name = Objects.requireNonNullElse(chosen(built.name()).spelling(), "");
      String def = name.substring(name.lastIndexOf(':') + 1);
      return built.operands() == null
          ? new Part.Fixed(def, typeName(built.type()))
          : new Part.Emitted(def, typeName(built.type()), parts(built.operands()));
    }
    return new Part.Unread();
  }

  private @Nullable String typeName(CppValue type) {
    return chosen(type) instanceof TypeValue known ? known.type().name() : null;
  }
}
