package dev.tdlens.compiler.eval.bind;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.eval.expand.Check;
import dev.tdlens.compiler.eval.expand.Entry;
import dev.tdlens.compiler.eval.expand.Environment;
import dev.tdlens.compiler.eval.expand.Expander;
import dev.tdlens.compiler.eval.problem.Codes;
import dev.tdlens.compiler.eval.problem.Failure;
import dev.tdlens.compiler.eval.term.Bindings;
import dev.tdlens.compiler.eval.term.Types;
import dev.tdlens.compiler.eval.term.Variable;
import dev.tdlens.compiler.record.FailedValue;
import dev.tdlens.compiler.record.History;
import dev.tdlens.compiler.record.IntValue;
import dev.tdlens.compiler.record.ListValue;
import dev.tdlens.compiler.record.Type;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.compiler.release.LanguageTrait;
import dev.tdlens.compiler.source.Program;
import dev.tdlens.grammar.syntax.BodyItem;
import dev.tdlens.grammar.syntax.Expr;
import dev.tdlens.grammar.syntax.Identifier;
import dev.tdlens.grammar.syntax.Statement;
import dev.tdlens.grammar.text.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Runs statements in one place. Each fails on its own, however deep it is nested. */
public final class StatementBinder {
  /** What a top-level {@code let} makes of its members' surroundings, with braces and without. */
  public record LetBlock(Surroundings braced, Surroundings bare) {}

  private final Environment environment;
  private final Surroundings surroundings;
  private final Program.Part part;
  private final ExprBinder binder;

  public StatementBinder(Environment environment, Surroundings surroundings, Program.Part part) {
    this.environment = environment;
    this.surroundings = surroundings;
    this.part = part;
    this.binder = new ExprBinder(environment, surroundings.scope, null);
  }

  public void run(Statement statement) {
    try {
      dispatch(statement);
    } catch (Failure failure) {
      environment.lose(failure);
    }
  }

  private void runAll(List<Statement> statements, Surroundings inner, Program.Part source) {
    statements.forEach(new StatementBinder(environment, inner, source)::run);
  }

  private void dispatch(Statement statement) {
    if (statement instanceof Statement.DefDecl def) {
      add(definitions().def(def));
    } else if (statement instanceof Statement.Defm defm) {
      definitions().defm(defm).forEach(this::add);
    } else if (statement instanceof Statement.ClassDecl declaration) {
      requireOutermost(statement, "A class");
      definitions().declareClass(declaration);
    } else if (statement instanceof Statement.MulticlassDecl declaration) {
      requireOutermost(statement, "A multiclass");
      definitions()
          .declareMulticlass(declaration, inner -> runAll(declaration.body(), inner, part));
    } else if (statement instanceof Statement.Let let) {
      Scope scope = let.braced() ? surroundings.scope.block() : surroundings.scope;
      runAll(let.body(), surroundings.inLet(assignments(let.header()), scope), part);
    } else if (statement instanceof Statement.Foreach loop) {
      loop(loop);
    } else if (statement instanceof Statement.If choice) {
      choose(choice);
    } else if (statement instanceof Statement.Defvar defvar) {
      Variables.declare(defvar, binder);
    } else {
      dispatchRare(statement);
    }
  }

  private void dispatchRare(Statement statement) {
    if (statement instanceof Statement.Deftype alias) {
      declareAlias(alias);
    } else if (statement instanceof Statement.Defset defset) {
      nestedDefset(defset);
    } else if (statement instanceof Statement.Include include) {
      Program.Part included = included(include, part, environment);
      runAll(included.statements(), surroundings, included);
    } else if (statement instanceof Statement.Broken broken) {
      Identifier name = broken.declares();
      if (name != null && !surroundings.isLast()) {
        surroundings.scope.declare(name.text(), FailedValue.FAILED, environment);
      }
      environment.noteLoss();
    } else {
      Check check = Checks.bind(statement, binder);
      add(
          statement instanceof Statement.Dump
              ? check.substitute(Bindings.NONE.lastChance(environment))
              : check);
    }
  }

  private DefinitionBinder definitions() {
    return new DefinitionBinder(environment, surroundings, part);
  }

  /** A file included inside a statement is no read that a cell could hold, so no memo is kept. */
  static Program.Part included(
      Statement.Include include, Program.Part part, Environment environment) {
    environment.journal().neverReplay();
    Program.Part included = part.included(include);
    if (included == null || !included.parsed().wasRead()) {
      throw Failure.silent();
    }
    return included;
  }

  private void requireOutermost(Statement statement, String what) {
    if (!surroundings.isLast()) {
      String place = surroundings.multiclass != null ? "a multiclass" : "a foreach or an if";
      throw Failure.at(
          statement.span(),
          Codes.MISPLACED_STATEMENT,
          what + " cannot be declared inside " + place + ".");
    }
  }

  /** Adds an entry to the enclosing loop or multiclass, or else carries it out. */
  private void add(Entry entry) {
    if (surroundings.loopBody != null) {
      surroundings.loopBody.add(entry);
    } else {
      List<Entry> output =
          surroundings.multiclass == null ? null : surroundings.multiclass.entries();
      new Expander(environment, output == null, output, null).accept(entry);
    }
  }

  /** Binds the header of a top-level {@code let}, whose members the caller runs one by one. */
  public LetBlock openLet(Statement.LetHeader header) {
    List<Assignment> assignments = assignments(header);
    return new LetBlock(
        surroundings.inLet(assignments, surroundings.scope.sharedBlock(environment)),
        surroundings.inLet(assignments, surroundings.scope));
  }

  /** A header without bindings did not parse, and its members would come out wrong without it. */
  private List<Assignment> assignments(Statement.LetHeader header) {
    if (header.bindings().isEmpty()) {
      throw Failure.silent();
    }
    if (environment.release().has(LanguageTrait.BRACED_LET_BITS)) {
      header.angledBits().forEach(bits -> environment.report(needsBraces(bits)));
    }
    List<Assignment> assignments = new ArrayList<>();
    for (BodyItem.Binding let : header.bindings()) {
      int[] bits = Assignment.WHOLE_FIELD;
      Value value = FailedValue.FAILED;
      try {
        bits = Suffixes.numbers(let.bits(), binder);
        value = binder.bind(let.value());
      } catch (Failure failure) {
        environment.report(failure);
      }
      assignments.add(
          new Assignment(
              let.name(), let.mode(), bits, value, History.Writer.ENCLOSING_LET, let.span()));
    }
    return assignments;
  }

  private static Diagnostic needsBraces(Span bits) {
    Span open = new Span(bits.anchor(), bits.start(), bits.start() + 1);
    Span close = new Span(bits.anchor(), bits.end() - 1, bits.end());
    List<Diagnostic.Edit> edits =
        List.of(new Diagnostic.Edit(open, "{"), new Diagnostic.Edit(close, "}"));
    String message =
        "After LLVM 22, the bits that a let sets stand in braces, and not in angle brackets.";
    return Diagnostic.error(Codes.SYNTAX_ERROR, message, bits)
        .withFix(new Diagnostic.Fix("Use braces", false, edits));
  }

  /** Checks the header of a {@code defset}, and returns the set's type. */
  public Type.ListOf openDefset(Statement.DefsetHeader header) {
    Type type = TypeLookup.type(header.type(), environment);
    if (!(type instanceof Type.ListOf list)) {
      throw Failure.at(
          header.type().span(),
          Codes.TYPE_MISMATCH,
          "A defset is a list, so it cannot be " + type + ".");
    }
    Variables.requireFreeGlobal(header.name(), environment);
    return list;
  }

  /** In a loop, the defs are made only after the set has closed, so it stays empty. */
  private void nestedDefset(Statement.Defset defset) {
    if (surroundings.multiclass != null) {
      requireOutermost(defset, "A defset");
    }
    Type.ListOf type = openDefset(defset.header());
    defset.body().forEach(this::run);
    environment
        .globals()
        .variables
        .write(defset.header().name().text(), new ListValue(type, new Value[0]));
  }

  private void declareAlias(Statement.Deftype alias) {
    String name = alias.name().text();
    if (environment.globals().aliases.read(name) != null
        || environment.globals().classes.read(name) != null) {
      throw Variables.taken(alias.name(), "a type");
    }
    Type type = TypeLookup.type(alias.type(), environment);
    if (type instanceof Type.RecordOf) {
      throw Failure.at(
          alias.type().span(), Codes.TYPE_MISMATCH, "A deftype cannot stand for a class.");
    }
    environment.globals().aliases.write(name, type);
  }

  private void loop(Statement.Foreach loop) {
    Value list = sequence(loop);
    Type element = list.type() instanceof Type.ListOf type ? type.element() : Type.INT;
    Variable variable = new Variable(loop.variable().text(), element);
    List<Entry> body = new ArrayList<>();
    runAll(loop.body(), surroundings.inLoop(body, surroundings.scope.loop(variable)), part);
    add(new Entry.Loop(variable, list, body, loop.ranges().get(0).span()));
  }

  private Value sequence(Statement.Foreach loop) {
    Expr.Range first = loop.ranges().get(0);
    if (loop.braced() || first.to() != null) {
      return numbers(Suffixes.numbers(loop.ranges(), binder));
    }
    Value value = binder.bind(first.from());
    return value.type() instanceof Type.ListOf ? value : numbers(Suffixes.end(value, first.from()));
  }

  private static Value numbers(int... numbers) {
    return new ListValue(
        Types.INTS, Arrays.stream(numbers).mapToObj(IntValue::of).toArray(Value[]::new));
  }

  /** Both arms are bound, whichever is taken: anonymous defs in the other still use up numbers. */
  private void choose(Statement.If choice) {
    Value condition = binder.bind(choice.condition());
    branch(choice, condition, true, choice.then());
    if (!choice.otherwise().isEmpty()) {
      branch(choice, condition, false, choice.otherwise());
    }
  }

  private void branch(Statement.If choice, Value condition, boolean when, List<Statement> arm) {
    List<Entry> body = new ArrayList<>();
    runAll(arm, surroundings.inLoop(body, surroundings.scope.block()), part);
    add(new Entry.Branch(condition, when, body, choice.condition().span()));
  }
}
