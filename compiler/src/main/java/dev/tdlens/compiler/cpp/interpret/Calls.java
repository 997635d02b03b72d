package dev.tdlens.compiler.cpp.interpret;

import static dev.tdlens.compiler.cpp.value.CppValue.Opaque.UNKNOWN;

import dev.tdlens.compiler.cpp.value.Choice;
import dev.tdlens.compiler.cpp.value.CppValue;
import dev.tdlens.compiler.cpp.value.Int;
import dev.tdlens.compiler.cpp.value.Operators;
import dev.tdlens.grammar.cpp.CppExpr;
import dev.tdlens.grammar.cpp.CppFunction;
import dev.tdlens.grammar.cpp.CppType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds what a call means: a lambda, a modelled object, the backend's code or the library. */
final class Calls {
  private final CppInterpreter run;

  Calls(CppInterpreter run) {
    this.run = run;
  }

  static String withoutNamespace(String name) {
    return name.startsWith("llvm::") ? name.substring("llvm::".length()) : name;
  }

  static boolean isGlobal(String owner) {
    return owner.isEmpty() || owner.equals("llvm");
  }

  CppValue function(CppExpr.Call call) {
    String name = withoutNamespace(call.name());
    switch (name) {
      case "assert", "static_assert", "LLVM_DEBUG" -> {
        if (name.equals("assert") && call.arguments().stream().anyMatch(Calls::isPlainlyFalse)) {
          run.abort();
        }
        return UNKNOWN;
      }
      case "llvm_unreachable",
          "report_fatal_error",
          "reportFatalInternalError",
          "reportFatalUsageError",
          "abort" -> {
        run.abort();
        return UNKNOWN;
      }
      default -> {
        Invocation invocation = invocation(name, call.arguments());
        CppValue result = conversion(call, invocation);
        if (result == null) {
          result = defined(invocation);
        }
        return result != null ? result : library(call, invocation);
      }
    }
  }

  /** Whether a test reads {@code false && "why"} or {@code !"why"}. */
  private static boolean isPlainlyFalse(CppExpr test) {
    if (test instanceof CppExpr.Binary both) {
      return both.operator().equals("&&") && isPlainlyFalse(both.left());
    }
    return test instanceof CppExpr.Unary not
        ? not.operator().equals("!") && not.operand() instanceof CppExpr.Text
        : test.equals(new CppExpr.Name("false")) || test.equals(new CppExpr.Integral("0"));
  }

  private Invocation invocation(String name, List<CppExpr> arguments) {
    List<@Nullable LocalVariable> places = new ArrayList<>(arguments.size());
    for (CppExpr argument : arguments) {
      places.add(run.evaluator.place(argument));
    }
    return new Invocation(name, run.evaluator.all(arguments), places);
  }

  private @Nullable CppValue conversion(CppExpr.Call call, Invocation invocation) {
    if (invocation.arguments().size() != 1) {
      return null;
    }
    CppValue operand = invocation.argument(0);
    String type =
        !call.templateArguments().isEmpty()
                && call.templateArguments().get(0) instanceof CppExpr.Name written
            ? written.text()
            : "";
    return switch (invocation.name()) {
      case "static_cast" -> convert(type, operand);
      case "cast", "ArrayRef", "makeArrayRef", "LLVM_LIKELY", "LLVM_UNLIKELY" -> operand;
      case "MVT", "EVT", "MVT::SimpleValueType" -> convert(invocation.name(), operand);
      case "isa", "dyn_cast" ->
          operand instanceof ModelledObject object && call.templateArguments().size() == 1
              ? object.call(
                  Invocation.of(invocation.name(), List.of(new CppValue.Symbol(type))), run)
              : null;
      default ->
          Operators.integerType(invocation.name()) != null
              ? convert(invocation.name(), operand)
              : null;
    };
  }

  private CppValue convert(String type, CppValue value) {
    return run.backend.index().classes().isSubtarget(type)
        ? run.backend.subtarget()
        : run.backend.operators().convert(CppType.named(type), value, run.live);
  }

  private @Nullable CppValue defined(Invocation call) {
    LocalVariable local = CppScope.find(run.frame.scope, call.name());
    if (local != null) {
      if (local.value instanceof Lambda closure) {
        return run.call(closure, call);
      }
      run.frame.self.passedOver(CppExpr.Unreadable.ANYTHING, run);
      return UNKNOWN;
    }
    ModelledObject self = run.frame.self;
    CppValue result = self.call(call, run);
    if (result != null || !self.followsCalls()) {
      return result;
    }
    int colons = call.name().lastIndexOf("::");
    String scope = call.name().substring(0, Math.max(colons, 0));
    String owner = colons < 0 ? run.frame.owner : scope.substring(scope.lastIndexOf(':') + 1);
    String name = call.name().substring(call.name().lastIndexOf(':') + 1);
    CppIndex index = run.backend.index();
    CppFunction function = index.function(name, call.arguments().size(), owner::equals);
    if (function == null && scope.isEmpty()) {
      function = index.function(name, call.arguments().size(), Calls::isGlobal);
    }
    return function == null ? null : run.call(function, self, call);
  }

  private CppValue library(CppExpr.Call call, Invocation invocation) {
    List<CppValue> template = new ArrayList<>();
    for (CppExpr argument : call.templateArguments()) {
      template.add(
          argument instanceof CppExpr.Name type && Operators.integerType(type.text()) != null
              ? new CppValue.Symbol(type.text())
              : run.evaluator.evaluate(argument));
    }
    List<CppValue> inputs = new ArrayList<>(template);
    inputs.addAll(invocation.arguments());
    int split = template.size();
    return overChoices(
        inputs,
        values -> {
          List<CppValue> arguments = values.subList(split, values.size());
          CppValue result =
              run.backend
                  .library()
                  .function(invocation.name(), values.subList(0, split), arguments);
          if (result != null) {
            return result;
          }
          run.frame.self.passedOver(invocation.name(), run);
          return unread(invocation.name(), values, invocation);
        });
  }

  CppValue member(CppExpr.Member member) {
    CppValue receiver = run.evaluator.evaluate(member.receiver());
    if (member.arguments() == null) {
      return Choice.map(receiver, run.live, each -> field(each, member.name()));
    } else if (member.name().equals("getSubtarget")) {
      return run.backend.subtarget();
    }
    Invocation call = invocation(member.name(), member.arguments());
    LocalVariable place = run.evaluator.place(member.receiver());
    if (place != null && receiver instanceof CppValue.Items items && appends(call)) {
      List<CppValue> longer = new ArrayList<>(items.elements());
      longer.add(call.argument(0));
      run.assign(place, new CppValue.Items(longer));
      return UNKNOWN;
    }
    return Choice.map(receiver, run.live, each -> method(each, place, call));
  }

  private static boolean appends(Invocation call) {
    return call.name().equals("push_back") && call.arguments().size() == 1;
  }

  private CppValue field(CppValue receiver, String name) {
    CppValue value =
        receiver instanceof ModelledObject object
            ? object.field(name, run)
            : run.backend.library().method(receiver, name, List.of());
    String spelling = receiver.spelling();
    return value != null
        ? value
        : CppValue.Opaque.named(spelling == null ? null : spelling + "." + name);
  }

  private CppValue method(CppValue receiver, @Nullable LocalVariable place, Invocation call) {
    if (receiver instanceof ModelledObject object) {
      CppValue result = object.call(call, run);
      if (result == null) {
        object.passedOver(call.name(), run);
      }
      return result != null ? result : unread(null, call.arguments(), call);
    }
    return overChoices(
        call.arguments(),
        arguments -> {
          CppValue result = run.backend.library().method(receiver, call.name(), arguments);
          if (result != null) {
            return result;
          }
          mayChange(place);
          handOver(receiver, call.name());
          String spelling = receiver.spelling();
          return unread(spelling == null ? null : spelling + "." + call.name(), arguments, call);
        });
  }

  private CppValue overChoices(List<CppValue> values, Function<List<CppValue>, CppValue> function) {
    for (int i = 0; i < values.size(); i++) {
      if (values.get(i) instanceof Choice) {
        int index = i;
        return Choice.map(
            values.get(i),
            run.live,
            value -> {
              List<CppValue> chosen = new ArrayList<>(values);
              chosen.set(index, value);
              return overChoices(chosen, function);
            });
      }
    }
    return function.apply(values);
  }

  /**
   * A function that is not followed may write to its arguments, call the lambdas among them, and
   * change or keep the objects.
   */
  CppValue unread(@Nullable String callee, List<CppValue> inputs, Invocation call) {
    call.places().stream().filter(Objects::nonNull).forEach(this::mayChange);
    for (CppValue argument : call.arguments()) {
      if (argument instanceof Lambda closure) {
        mayCall(closure);
      }
    }
    ModelledObject given = handOver(new CppValue.Items(call.arguments()), call.name());
    return given != null ? new Holder(given) : Operators.unreadCall(callee, inputs);
  }

  /** Gives the mutable objects in a value to unread code, and returns one of them. */
  @Nullable ModelledObject handOver(CppValue value, String callee) {
    ModelledObject given = null;
    for (Choice.Case each : Choice.casesOf(value)) {
      if (each.value() instanceof ModelledObject object && object.isMutable(run)) {
        object.handedTo(callee, run);
        given = object;
      } else if (each.value() instanceof CppValue.Items items) {
        for (CppValue element : items.elements()) {
          ModelledObject inner = handOver(element, callee);
          given = inner != null ? inner : given;
        }
      }
    }
    return given;
  }

  /** Numbers and lists are what LLVM's functions hand back through references. */
  void mayChange(@Nullable LocalVariable variable) {
    if (variable != null) {
      CppValue first = Choice.casesOf(variable.value).get(0).value();
      if (first instanceof Int
          || first instanceof CppValue.Wide
          || first instanceof CppValue.Items) {
        run.assign(variable, UNKNOWN);
      }
    }
  }

  void mayCall(Lambda closure) {
    run.statements.unknownTrips(() -> run.call(closure, Invocation.of("", List.of())));
  }
}
