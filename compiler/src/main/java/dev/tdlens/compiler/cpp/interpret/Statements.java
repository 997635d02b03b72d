package dev.tdlens.compiler.cpp.interpret;

import static dev.tdlens.compiler.cpp.value.CppValue.Opaque.UNKNOWN;

import dev.tdlens.compiler.cpp.value.Choice;
import dev.tdlens.compiler.cpp.value.CppValue;
import dev.tdlens.compiler.cpp.value.Int;
import dev.tdlens.compiler.logic.Condition;
import dev.tdlens.grammar.cpp.Clause;
import dev.tdlens.grammar.cpp.CppExpr;
import dev.tdlens.grammar.cpp.CppStatement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Executes statements by narrowing and widening the condition under which control is live. */
final class Statements {
  /** How often a loop may go round on a condition that is neither true nor false. */
  private static final int MAX_SYMBOLIC_TRIPS = 64;

  private static final int MAX_TRIPS = 4096;

  private final CppInterpreter run;

  Statements(CppInterpreter run) {
    this.run = run;
  }

  void execute(CppStatement statement) {
    if (run.live.isFalse() || isIgnored(statement) || !run.step()) {
      return;
    }
    if (statement instanceof CppStatement.Plain plain) {
      run.evaluate(plain.clause());
    } else if (statement instanceof CppStatement.Return result) {
      CppValue value = result.value() == null ? UNKNOWN : run.evaluate(result.value());
      run.leave(Condition.TRUE, value);
    } else if (statement instanceof CppStatement.Jump jump) {
      jump(jump);
    } else if (statement instanceof CppStatement.Directive directive) {
      branch(condition(directive), () -> all(directive.yes()), () -> all(directive.no()));
    } else {
      CppScope outer = run.frame.scope;
      scoped(statement);
      run.frame.scope = outer;
    }
  }

  private boolean isIgnored(CppStatement statement) {
    if (statement instanceof CppStatement.Plain plain) {
      return run.frame.self.ignores(plain.clause().firstWord());
    } else if (statement instanceof CppStatement.Block block) {
      for (CppStatement inner : block.statements()) {
        if (!isIgnored(inner)) {
          return false;
        }
      }
      return true;
    }
    return statement instanceof CppStatement.ForEach loop && isIgnored(loop.body());
  }

  private void scoped(CppStatement statement) {
    if (statement instanceof CppStatement.Block block) {
      all(block.statements());
    } else if (statement instanceof CppStatement.If choice) {
      perform(choice.setup());
      branch(test(choice.test()), () -> execute(choice.yes()), () -> execute(choice.no()));
    } else if (statement instanceof CppStatement.Switch choice) {
      breakable(() -> cases(run.evaluate(choice.subject()), choice.statements()));
    } else if (statement instanceof CppStatement.ForEach loop) {
      breakable(() -> forEach(loop));
    } else if (statement instanceof CppStatement.Loop loop) {
      breakable(() -> loop(loop));
    }
  }

  private void all(List<CppStatement> statements) {
    for (CppStatement statement : statements) {
      execute(statement);
    }
  }

  private void perform(@Nullable Clause clause) {
    if (clause != null && !run.live.isFalse()) {
      run.evaluate(clause);
    }
  }

  private Condition test(@Nullable Clause clause) {
    return clause == null ? Condition.TRUE : run.backend.operators().truth(run.evaluate(clause));
  }

  private Condition condition(CppStatement.Directive directive) {
    String text = directive.directive().strip();
    return text.matches("#\\s*if\\s+[01]\\b.*")
        ? Condition.of(text.matches("#\\s*if\\s+1.*"))
        : run.backend.logic().opaque(text, null);
  }

  private void branch(Condition condition, Runnable yes, Runnable no) {
    Condition entry = run.live;
    Condition intoYes = entry.and(condition);
    Condition intoNo = entry.and(condition.not());
    run.live = intoYes;
    yes.run();
    Condition afterYes = run.live;
    run.live = intoNo;
    no.run();
    run.live = afterYes == intoYes && run.live == intoNo ? entry : run.live.or(afterYes);
  }

  private void jump(CppStatement.Jump jump) {
    if (jump.leavesLoop()) {
      run.frame.broken = run.frame.broken.or(run.live);
    } else {
      run.frame.continued = run.frame.continued.or(run.live);
    }
    run.live = Condition.FALSE;
  }

  private void breakable(Runnable body) {
    Condition outer = run.frame.broken;
    run.frame.broken = Condition.FALSE;
    body.run();
    run.live = run.live.or(run.frame.broken);
    run.frame.broken = outer;
  }

  private void trip(CppStatement body) {
    Condition outer = run.frame.continued;
    run.frame.continued = Condition.FALSE;
    execute(body);
    run.live = run.live.or(run.frame.continued);
    run.frame.continued = outer;
  }

  private void cases(CppValue subject, List<CppStatement> statements) {
    Condition unmatched = run.live;
    List<Condition> entries = new ArrayList<>();
    for (CppStatement statement : statements) {
      if (statement instanceof CppStatement.Label label && label.value() != null) {
        CppValue value = run.evaluate(label.value());
        Condition equal =
            run.backend
                .operators()
                .truth(run.backend.operators().binary("==", subject, value, run.live));
        entries.add(unmatched.and(equal));
        unmatched = unmatched.and(equal.not());
      }
    }
    run.live = Condition.FALSE;
    int next = 0;
    for (CppStatement statement : statements) {
      if (!(statement instanceof CppStatement.Label label)) {
        execute(statement);
      } else if (label.value() != null) {
        run.live = run.live.or(entries.get(next++));
      } else {
        run.live = run.live.or(unmatched);
        unmatched = Condition.FALSE;
      }
    }
    run.live = run.live.or(unmatched);
  }

  private void forEach(CppStatement.ForEach loop) {
    CppValue range = run.evaluate(loop.range());
    Condition entry = run.live;
    Condition exits = Condition.FALSE;
    for (Choice.Case each : Choice.casesOf(range)) {
      run.live = entry.and(each.when());
      if (each.value() instanceof CppValue.Items items) {
        for (CppValue element : items.elements()) {
          visit(loop, element);
        }
      } else {
        unknownTrips(() -> visit(loop, UNKNOWN));
      }
      exits = exits.or(run.live);
    }
    run.live = exits;
  }

  private void visit(CppStatement.ForEach loop, CppValue element) {
    CppScope outer = run.frame.scope;
    if (loop.variable().expression() instanceof CppExpr.Declare variable) {
      run.declare(variable.type(), variable.name(), element);
    } else {
      run.evaluate(loop.variable());
    }
    trip(loop.body());
    run.frame.scope = outer;
  }

  private void loop(CppStatement.Loop loop) {
    perform(loop.setup());
    LocalVariable opcode = opcodeCounter(loop);
    if (opcode != null) {
      opcode.value = EveryOpcode.INSTANCE;
      trip(loop.body());
      return;
    }
    if (!loop.testsFirst()) {
      trip(loop.body());
    }
    int symbolicTrips = 0;
    for (int trips = 0; !run.live.isFalse(); trips++) {
      Condition again = test(loop.test());
      run.frame.broken = run.frame.broken.or(run.live.and(again.not()));
      run.live = run.live.and(again);
      symbolicTrips += again.isConstant() ? 0 : 1;
      if (!again.isReadable() || symbolicTrips > MAX_SYMBOLIC_TRIPS || trips > MAX_TRIPS) {
        unknownTrips(() -> goRound(loop));
        return;
      }
      goRound(loop);
    }
  }

  private void goRound(CppStatement.Loop loop) {
    trip(loop.body());
    perform(loop.step());
  }

  /** The counter of a loop from 0 to {@code ISD::BUILTIN_OP_END}, which is run once for all. */
  private @Nullable LocalVariable opcodeCounter(CppStatement.Loop loop) {
    if (loop.test() != null
        && loop.step() != null
        && loop.test().expression() instanceof CppExpr.Binary bound
        && bound.left() instanceof CppExpr.Name counter
        && bound.right() instanceof CppExpr.Name end
        && end.text().equals("ISD::BUILTIN_OP_END")) {
      LocalVariable variable = CppScope.find(run.frame.scope, counter.text());
      return variable != null && variable.value instanceof Int first && first.isNonZero().isFalse()
          ? variable
          : null;
    }
    return null;
  }

  /**
   * Runs code that may happen any number of times. The first pass makes what it assigns unknown,
   * and the second reaches whatever such values lead to.
   */
  void unknownTrips(Runnable body) {
    run.unknownLoops++;
    for (int pass = 0; pass < 2; pass++) {
      branch(run.backend.logic().fresh(), body, () -> {});
    }
    run.unknownLoops--;
  }
}
