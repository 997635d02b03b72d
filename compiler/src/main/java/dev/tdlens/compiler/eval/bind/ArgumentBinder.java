package dev.tdlens.compiler.eval.bind;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Spelling;
import dev.tdlens.compiler.eval.expand.Signature;
import dev.tdlens.compiler.eval.expand.Signature.Parameter;
import dev.tdlens.compiler.eval.problem.Codes;
import dev.tdlens.compiler.eval.problem.Failure;
import dev.tdlens.compiler.eval.term.Conversions;
import dev.tdlens.compiler.eval.term.Variable;
import dev.tdlens.compiler.record.FailedValue;
import dev.tdlens.compiler.record.Type;
import dev.tdlens.compiler.record.UnsetValue;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.grammar.syntax.ClassRef;
import dev.tdlens.grammar.syntax.Identifier;
import dev.tdlens.grammar.text.Span;
import java.util.ArrayList;
import java.util.List;

/** Matches template arguments to parameters. An argument with an error costs only its value. */
final class ArgumentBinder {
  private final ClassRef reference;
  private final Signature signature;
  private final List<Parameter> parameters;
  private final ExprBinder binder;
  private final List<Variable> named = new ArrayList<>();

  private ArgumentBinder(ClassRef reference, Signature signature, ExprBinder binder) {
    this.reference = reference;
    this.signature = signature;
    this.parameters = signature.parameters();
    this.binder = binder;
  }

  /** The arguments, each converted to its parameter's type. */
  static Signature.Arguments converted(ClassRef reference, Signature signature, ExprBinder binder) {
    return new ArgumentBinder(reference, signature, binder).bind(/* convert= */ true);
  }

  /**
   * The arguments as written, which is how older releases pass them to the parents of a multiclass.
   */
  static Signature.Arguments unconverted(
      ClassRef reference, Signature signature, ExprBinder binder) {
    return new ArgumentBinder(reference, signature, binder).bind(/* convert= */ false);
  }

  private Signature.Arguments bind(boolean convert) {
    Value[] values = new Value[reference.arguments().size()];
    for (int i = 0; i < values.length; i++) {
      ClassRef.Argument argument = reference.arguments().get(i);
      Parameter parameter = parameterFor(argument, i);
      Value value = binder.bindOrFail(argument.value(), parameter.variable().type());
      if (argument.name() != null && value == UnsetValue.UNSET) {
        throw error(argument.value().span(), "A named argument needs a value; '?' is none.");
      }
      values[i] = convert ? convert(value, parameter, argument.value().span()) : value;
    }
    for (int i = values.length - named.size(); i < parameters.size(); i++) {
      Parameter parameter = parameters.get(i);
      if (parameter.isRequired() && !named.contains(parameter.variable())) {
        String message =
            "'"
                + signature.name()
                + "' needs a value for its parameter '"
                + parameter.name()
                + "'.";
        throw Failure.of(
            Diagnostic.error(Codes.BAD_ARGUMENT, message, reference.span())
                .withRelated("declared here", parameter.span()));
      }
    }
    return new Signature.Arguments(List.of(values), List.copyOf(named));
  }

  private Parameter parameterFor(ClassRef.Argument argument, int index) {
    if (index >= parameters.size()) {
      throw error(
          argument.span(),
          "'"
              + signature.name()
              + "' takes at most "
              + parameters.size()
              + " arguments; this is number "
              + (index + 1)
              + ".");
    }
    Identifier name = argument.name();
    if (name == null) {
      if (!named.isEmpty()) {
        throw error(argument.span(), "An argument without a name cannot follow a named one.");
      }
      return parameters.get(index);
    }
    Parameter parameter = signature.find(name.text());
    if (parameter == null) {
      String message = "'" + signature.name() + "' has no parameter '" + name.text() + "'.";
      throw Failure.of(
          Spelling.suggest(
              Diagnostic.error(Codes.BAD_ARGUMENT, message, name.span()),
              name.text(),
              parameters.stream().map(Parameter::name).toList()));
    }
    if (parameters.indexOf(parameter) < index - named.size()
        || named.contains(parameter.variable())) {
      throw error(reference.span(), "Parameter '" + name.text() + "' is given two values.");
    }
    named.add(parameter.variable());
    return parameter;
  }

  private Value convert(Value value, Parameter parameter, Span span) {
    Type type = parameter.variable().type();
    Value converted = Conversions.cast(value, type, span, binder.environment);
    if (converted != null) {
      return converted;
    }
    String need = "Parameter '" + parameter.name() + "' of '" + signature.name() + "' is " + type;
    binder.environment.report(Failure.mismatch(span, need, value));
    return FailedValue.FAILED;
  }

  private Failure error(Span span, String message) {
    return Failure.of(
        Diagnostic.error(Codes.BAD_ARGUMENT, message, span)
            .withRelated("'" + signature.name() + "' is declared here", signature.span()));
  }
}
