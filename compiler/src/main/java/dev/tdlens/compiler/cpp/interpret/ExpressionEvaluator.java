package dev.tdlens.compiler.cpp.interpret;

import static dev.tdlens.compiler.cpp.value.CppValue.Opaque.UNKNOWN;

import dev.tdlens.compiler.cpp.value.Choice;
import dev.tdlens.compiler.cpp.value.CppValue;
import dev.tdlens.compiler.cpp.value.Int;
import dev.tdlens.compiler.cpp.value.Operators;
import dev.tdlens.compiler.logic.Condition;
import dev.tdlens.grammar.cpp.CppExpr;
import dev.tdlens.grammar.cpp.CppVariable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Evaluates expressions and declarations. */
final class ExpressionEvaluator {

  /** Types whose variables start as an empty list. */
  private static final Set<String> LISTS = Set.of("SmallVector", "ArrayRef", "std::vector");

  private final CppInterpreter run;
  final Calls calls;

  ExpressionEvaluator(CppInterpreter run) {
    this.run = run;
    this.calls = new Calls(run);
  }

  CppValue evaluate(CppExpr expression) {
    if (expression instanceof CppExpr.Name name) {
      return lookUp(name.text());
    } else if (expression instanceof CppExpr.Call call) {
      return calls.function(call);
    } else if (expression instanceof CppExpr.Member member) {
      return calls.member(member);
    } else if (expression instanceof CppExpr.Integral literal) {
      return Int.literal(literal.text());
    } else if (expression instanceof CppExpr.Binary binary) {
      return binary(binary);
    } else if (expression instanceof CppExpr.Braces braces) {
      return new CppValue.Items(all(braces.elements()));
    } else if (expression instanceof CppExpr.Unary unary) {
      return unary(unary);
    } else if (expression instanceof CppExpr.Cast cast) {
      return operators().convert(cast.type(), evaluate(cast.operand()), run.live);
    } else if (expression instanceof CppExpr.Conditional conditional) {
      return conditional(conditional);
    } else if (expression instanceof CppExpr.Index index) {
      return element(evaluate(index.sequence()), evaluate(index.index()));
    } else if (expression instanceof CppExpr.Real real) {
      return new CppValue.Real(real.value());
    } else if (expression instanceof CppExpr.Text text) {
      return CppValue.Opaque.named(text.text());
    }
    return withEffects(expression);
  }

  private CppValue withEffects(CppExpr expression) {
    if (expression instanceof CppExpr.Declare variable) {
      return declare(variable);
    } else if (expression instanceof CppExpr.Assign assignment) {
      return assign(assignment);
    } else if (expression instanceof CppExpr.Comma comma) {
      return all(comma.parts()).get(comma.parts().size() - 1);
    } else if (expression instanceof CppExpr.Lambda lambda) {
      CppScope scope = run.frame.scope;
      return new Lambda(lambda, run.frame, lambda.byReference() ? scope : CppScope.copy(scope));
    }
    passOver((CppExpr.Unreadable) expression);
    return UNKNOWN;
  }

  List<CppValue> all(List<CppExpr> expressions) {
    List<CppValue> values = new ArrayList<>(expressions.size());
    for (CppExpr expression : expressions) {
      values.add(evaluate(expression));
    }
    return values;
  }

  private Operators operators() {
    return run.backend.operators();
  }

  private CppValue lookUp(String written) {
    LocalVariable local = CppScope.find(run.frame.scope, written);
    if (local != null) {
      return Choice.map(local.value, run.live, value -> value);
    }
    String name = Calls.withoutNamespace(written);
    CppValue value = run.backend.library().constant(name);
    if (value == null) {
      value = name.equals("this") ? run.frame.self : run.frame.self.field(name, run);
    }
    return value != null ? value : global(name);
  }

  private CppValue global(String name) {
    CppVariable variable = definition(name);
    if (variable != null && variable.kind() == CppVariable.Kind.CONSTANT) {
      CppExpr initial = variable.initial().orElse(null);
      if (initial != null) {
        CppValue value = run.evaluate(initial, run.frame.self, variable.owner());
        return operators().convert(variable.type(), value, run.live);
      }
    }
    if (run.backend.index().isMacro(name)) {
      run.frame.self.passedOver(name, run);
    }
    boolean subtarget =
        variable != null
            ? run.backend.index().classes().isSubtarget(variable.type().name())
            : run.backend.subtargetNames().contains(name);
    return subtarget ? run.backend.subtarget() : CppValue.Opaque.named(name);
  }

  private @Nullable CppVariable definition(String name) {
    CppIndex index = run.backend.index();
    int colons = name.lastIndexOf("::");
    if (colons > 0) {
      // An unscoped enumerator may be qualified with or without its enumeration.
      String qualifiers = "::" + name.substring(0, colons + 2);
      return index.variable(
          name.substring(colons + 2), owner -> qualifiers.contains("::" + owner + "::"));
    }
    CppVariable own = index.variable(name, run.frame.owner::equals);
    return own != null
        ? own
        : index.variable(
            name,
            owner -> run.frame.self.isOfClass(owner, index.classes()) || Calls.isGlobal(owner));
  }

  private CppValue unary(CppExpr.Unary unary) {
    CppValue operand = evaluate(unary.operand());
    if (unary.operator().equals("&")) {
      calls.mayChange(place(unary.operand()));
    }
    return operators().unary(unary.operator(), operand, run.live);
  }

  private Condition truth(CppExpr expression) {
    return operators().truth(evaluate(expression));
  }

  private CppValue binary(CppExpr.Binary binary) {
    boolean and = binary.operator().equals("&&");
    if (!and && !binary.operator().equals("||")) {
      CppValue left = evaluate(binary.left());
      return operators().binary(binary.operator(), left, evaluate(binary.right()), run.live);
    }
    Condition left = truth(binary.left());
    Condition reached = run.live.and(and ? left : left.not());
    if (reached.isFalse()) {
      return Int.bool(!and);
    }
    Condition right = run.under(reached, () -> truth(binary.right()));
    return Int.bool(and ? left.and(right) : left.or(right));
  }

  private CppValue conditional(CppExpr.Conditional conditional) {
    Condition test = truth(conditional.test());
    Condition intoYes = run.live.and(test);
    Condition intoNo = run.live.and(test.not());
    if (intoYes.isFalse() || intoNo.isFalse()) {
      return evaluate(intoNo.isFalse() ? conditional.yes() : conditional.no());
    }
    CppValue yes = run.under(intoYes, () -> evaluate(conditional.yes()));
    return Choice.of(test, yes, run.under(intoNo, () -> evaluate(conditional.no())));
  }

  private static CppValue element(CppValue sequence, CppValue index) {
    return sequence instanceof CppValue.Items items
            && index instanceof Int at
            && at.isConstant()
            && at.value() >= 0
            && at.value() < items.elements().size()
        ? items.elements().get((int) at.value())
        : UNKNOWN;
  }

  private CppValue declare(CppExpr.Declare variable) {
    CppValue initial = UNKNOWN;
    if (variable.initial() != null) {
      LocalVariable place = place(variable.initial());
      if (place != null && variable.type().mutableReference()) {
        run.frame.scope = new CppScope(variable.name(), place, run.frame.scope);
        return place.value;
      }
      initial = evaluate(variable.initial());
    } else if (LISTS.contains(variable.type().name())) {
      initial = new CppValue.Items(List.of());
    }
    return run.declare(variable.type(), variable.name(), initial);
  }

  private CppValue assign(CppExpr.Assign assignment) {
    CppValue value = evaluate(assignment.value());
    LocalVariable variable = place(assignment.target());
    if (variable == null) {
      forget(assignment.target());
      return value;
    }
    CppValue old = variable.value;
    // A variable declared auto keeps the type of its first value.
    boolean retyped =
        old instanceof Int && value instanceof Int && variable.type.name().equals("auto");
    run.assign(
        variable, retyped ? ((Int) value).as(((Int) old).width(), ((Int) old).isSigned()) : value);
    return assignment.yieldsOld() ? old : variable.value;
  }

  /** Makes the variables unknown of which an expression names a part, or several. */
  private void forget(CppExpr target) {
    LocalVariable variable = place(target);
    if (variable != null && !(variable.value instanceof ModelledObject)) {
      run.assign(variable, UNKNOWN);
    } else if (target instanceof CppExpr.Index index) {
      forget(index.sequence());
    } else if (target instanceof CppExpr.Member member) {
      forget(member.receiver());
    } else if (target instanceof CppExpr.Call tie) {
      tie.arguments().forEach(this::forget);
    }
  }

  @Nullable LocalVariable place(CppExpr expression) {
    return expression instanceof CppExpr.Name name
        ? CppScope.find(run.frame.scope, name.text())
        : null;
  }

  /** Unreadable code may change each variable that it names, call each lambda, and return. */
  private void passOver(CppExpr.Unreadable code) {
    List<String> words = code.words();
    for (String word : words) {
      LocalVariable variable = CppScope.find(run.frame.scope, word);
      if (variable != null && variable.value instanceof Lambda closure) {
        calls.mayCall(closure);
      } else if (variable != null) {
        calls.handOver(variable.value, CppExpr.Unreadable.ANYTHING);
        forget(new CppExpr.Name(word));
      } else if (word.equals("this")) {
        calls.handOver(run.frame.self, CppExpr.Unreadable.ANYTHING);
      } else if (run.backend.index().isMacro(word)) {
        run.frame.self.passedOver(word, run);
      }
    }
    for (String name : code.called()) {
      if (CppScope.find(run.frame.scope, name) == null) {
        run.frame.self.passedOver(name, run);
      }
    }
    if (words.contains("return") || words.contains("goto")) {
      run.leave(run.backend.logic().fresh(), UNKNOWN);
    }
  }
}
