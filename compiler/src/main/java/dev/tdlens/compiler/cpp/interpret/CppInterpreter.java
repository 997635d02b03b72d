package dev.tdlens.compiler.cpp.interpret;

import static dev.tdlens.compiler.cpp.value.CppValue.Opaque.UNKNOWN;

import dev.tdlens.compiler.cpp.value.Choice;
import dev.tdlens.compiler.cpp.value.CppValue;
import dev.tdlens.compiler.cpp.value.Int;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.logic.Condition;
import dev.tdlens.compiler.logic.Logic;
import dev.tdlens.grammar.cpp.Clause;
import dev.tdlens.grammar.cpp.CppExpr;
import dev.tdlens.grammar.cpp.CppFunction;
import dev.tdlens.grammar.cpp.CppStatement;
import dev.tdlens.grammar.cpp.CppType;
import dev.tdlens.grammar.text.Anchor;
import dev.tdlens.grammar.text.Span;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs a piece of the backend's C++ once, for all subtargets: where the code branches on a feature,
 * both arms run, each under its own condition. One thread uses it.
 */
public final class CppInterpreter {
  private static final int MAX_DEPTH = 16;
  private static final int MAX_WORK = 3_000_000;

  /** A fatal error, such as {@code llvm_unreachable}, and where control reaches it. */
  public record Abort(Condition when, @Nullable Span place) {}

  final CppProgram backend;
  final ExpressionEvaluator evaluator = new ExpressionEvaluator(this);
  final Statements statements = new Statements(this);
  Frame frame;

  /** The condition under which control is at the current statement. */
  Condition live = Condition.TRUE;

  private final List<Abort> aborts = new ArrayList<>();
  private final Set<CppFunction> active = new HashSet<>();
  private final long workLimit;
  private final Monitor monitor;
  int unknownLoops;
  private @Nullable Clause clause;

  private int depth;
  private int cuts;
  private int stepsLeft;

  /** A run that gives up, with unknown results, after so many statements. */
  public CppInterpreter(CppProgram backend, ModelledObject self, int steps) {
    this(backend, self, steps, Monitor.NONE);
  }

  /** A long run, which can be cancelled before any statement. */
  public CppInterpreter(CppProgram backend, ModelledObject self, int steps, Monitor monitor) {
    this.monitor = monitor;
    this.backend = backend;
    this.frame = new Frame(self, "", null, null);
    this.stepsLeft = steps;
    this.workLimit = Logic.work() + MAX_WORK;
  }

  public CppProgram backend() {
    return backend;
  }

  public Condition live() {
    return live;
  }

  /** Whether a {@code const} method of an object is under way, so that nothing can change it. */
  public boolean isInConstMethodOf(ModelledObject object) {
    return active.stream()
        .anyMatch(
            method ->
                method.isConst() && object.isOfClass(method.owner(), backend.index().classes()));
  }

  /** Where the run reached a fatal error. It goes on regardless, as those paths do not matter. */
  public List<Abort> aborts() {
    return List.copyOf(aborts);
  }

  /** Ends the paths that are at the current statement with a fatal error. */
  public void abort() {
    aborts.add(new Abort(live, place()));
  }

  /** The statement being run; null outside the backend's files. */
  public @Nullable Span place() {
    return clause == null || frame.function == null
        ? null
        : new Span(Anchor.startOf(frame.function.file().path()), clause.start(), clause.end());
  }

  /** Runs a code fragment with some variables set, and gives what it returns. */
  public CppValue run(CppStatement body, Map<String, CppValue> variables) {
    return enter(
        new Frame(frame.self, "", null, null),
        () -> {
          variables.forEach((name, value) -> declare(CppType.named("auto"), name, value));
          return finish(body);
        });
  }

  /** Evaluates an expression where names mean what they do in a class or namespace. */
  public CppValue evaluate(CppExpr expression, ModelledObject self, String owner) {
    return enter(new Frame(self, owner, null, null), () -> evaluator.evaluate(expression));
  }

  CppValue evaluate(Clause next) {
    Clause outer = clause;
    clause = next;
    CppValue value = evaluator.evaluate(next.expression());
    clause = outer;
    return value;
  }

  /** Does something under another condition than the current one. */
  public <T> T under(Condition condition, Supplier<T> action) {
    Condition before = live;
    live = condition;
    T result = action.get();
    live = before;
    return result;
  }

  /** Calls a method that the backend defines for an object; null if there is no single one. */
  public @Nullable CppValue callMethod(ModelledObject self, Invocation call) {
    CppFunction method =
        backend
            .index()
            .function(
                call.name(),
                call.arguments().size(),
                owner -> self.isOfClass(owner, backend.index().classes()));
    return method == null ? null : call(method, self, call);
  }

  /** Calls a function of the backend. Recursion is not followed. */
  public CppValue call(CppFunction function, ModelledObject self, Invocation call) {
    if (depth >= MAX_DEPTH || !active.add(function)) {
      cutShort(self);
      return evaluator.calls.unread(null, List.of(), call);
    }
    CppValue result = invoke(function, self, call);
    active.remove(function);
    return result;
  }

  private CppValue invoke(CppFunction function, ModelledObject self, Invocation call) {
    return enter(
        new Frame(self, function.owner(), function, null),
        () -> {
          bind(function.parameters().orElse(List.of()), call);
          CppValue result =
              backend.operators().convert(function.result(), finish(function.body()), live);
          // Which unreadable step decided is of no use to the caller, and makes conditions grow.
          return result instanceof Int flag && flag.width() == 1 && !flag.bit(0).isNamed()
              ? Int.bool(flag.bit(0).blurred())
              : result;
        });
  }

  CppValue call(Lambda closure, Invocation call) {
    Frame origin = closure.origin();
    return enter(
        new Frame(origin.self, origin.owner, origin.function, closure.scope()),
        () -> {
          bind(closure.lambda().parameters(), call);
          return finish(closure.lambda().body());
        });
  }

  private CppValue enter(Frame inner, Supplier<CppValue> action) {
    if (depth >= MAX_DEPTH) {
      cutShort(frame.self);
      // A lambda may write to all that it captured.
      for (CppScope at = inner.scope; at != null; at = at.outer()) {
        if (!(at.variable().value instanceof ModelledObject
            || at.variable().value instanceof Lambda)) {
          assign(at.variable(), UNKNOWN);
        }
      }
      return UNKNOWN;
    }
    Frame outer = frame;
    frame = inner;
    depth++;
    CppValue result = action.get();
    depth--;
    frame = outer;
    return result;
  }

  private CppValue finish(CppStatement body) {
    Condition entry = live;
    statements.execute(body);
    live = entry;
    return frame.result == null ? UNKNOWN : frame.result;
  }

  private void bind(List<CppExpr.Declare> parameters, Invocation call) {
    for (int i = 0; i < parameters.size(); i++) {
      CppExpr.Declare parameter = parameters.get(i);
      LocalVariable place = i < call.places().size() ? call.places().get(i) : null;
      if (place != null && parameter.type().mutableReference()) {
        frame.scope = new CppScope(parameter.name(), place, frame.scope);
      } else if (i >= call.arguments().size() && parameter.initial() != null) {
        evaluator.evaluate(parameter);
      } else {
        declare(parameter.type(), parameter.name(), call.argument(i));
      }
    }
  }

  CppValue declare(CppType type, String name, CppValue initial) {
    CppValue value =
        backend.index().classes().isSubtarget(type.name())
            ? backend.subtarget()
            : backend.operators().convert(type, initial, live);
    frame.scope =
        new CppScope(name, new LocalVariable(type, value, live, unknownLoops), frame.scope);
    return value;
  }

  /** Stores a value on the paths that are live. A loop of unknown length stores an unknown one. */
  void assign(LocalVariable variable, CppValue value) {
    CppValue stored = unknownLoops > variable.unknownLoops ? UNKNOWN : value;
    stored = backend.operators().convert(variable.type, stored, live);
    variable.value = live == variable.born ? stored : Choice.of(live, stored, variable.value);
  }

  /** Returns from the current function on the paths where a condition holds. */
  void leave(Condition when, CppValue value) {
    frame.result = frame.result == null ? value : Choice.of(live.and(when), value, frame.result);
    live = live.and(when.not());
  }

  /** Notes that a limit kept code from running, which might have done anything to an object. */
  private void cutShort(ModelledObject self) {
    cuts++;
    self.passedOver(CppExpr.Unreadable.ANYTHING, this);
  }

  /**
   * How often a limit has cut this run short. A result that was worked out while this count grew is
   * less than another run may find, and must not be kept for others.
   */
  public int cuts() {
    return cuts;
  }

  /** Counts a statement. Once the run has given up, every function returns something unknown. */
  boolean step() {
    monitor.checkCancelled();
    if (Logic.work() > workLimit) {
      stepsLeft = Math.min(stepsLeft, 0);
    }
    if (--stepsLeft < 0) {
      cutShort(frame.self);
      frame.result = UNKNOWN;
      live = Condition.FALSE;
    }
    return stepsLeft >= 0;
  }
}
