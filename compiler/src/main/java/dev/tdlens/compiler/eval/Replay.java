package dev.tdlens.compiler.eval;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.eval.bind.StatementBinder;
import dev.tdlens.compiler.eval.bind.Surroundings;
import dev.tdlens.compiler.eval.expand.Environment;
import dev.tdlens.compiler.eval.problem.Codes;
import dev.tdlens.compiler.eval.term.Types;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.FailedValue;
import dev.tdlens.compiler.record.ListValue;
import dev.tdlens.compiler.record.Type;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.compiler.source.Program;
import dev.tdlens.grammar.syntax.Statement;
import dev.tdlens.grammar.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One pass over a program's units, in order, into includes, lets and defsets. */
final class Replay {
  /** What the closing of a {@code defset} depends on. */
  private record Contents(Type.ListOf type, List<Def> members) {}

  private final Environment environment;
  private final MemoTable memos;
  private final ProblemReport report;
  private final Monitor monitor;
  private @Nullable Consumer<List<Diagnostic>> afterEditedFile;

  /** The defs made since the outermost open {@code defset} began. */
  private final List<Def> members = new ArrayList<>();

  private int openDefsets;

  Replay(
      Environment environment,
      MemoTable memos,
      ProblemReport report,
      Monitor monitor,
      Consumer<List<Diagnostic>> afterEditedFile) {
    this.afterEditedFile = afterEditedFile;
    this.environment = environment;
    this.memos = memos;
    this.report = report;
    this.monitor = monitor;
  }

  void run(Program.Part part, Surroundings surroundings) {
    run(part.statements(), part, surroundings);
  }

  private void run(List<Statement> statements, Program.Part part, Surroundings surroundings) {
    monitor.checkCancelled();
    for (Statement statement : statements) {
      if (statement instanceof Statement.Include include) {
        include(part.included(include), surroundings);
      } else if (statement instanceof Statement.Let let) {
        let(let, part, surroundings);
      } else if (statement instanceof Statement.Defset defset) {
        defset(defset, part, surroundings);
      } else {
        perform(
            statement,
            surroundings,
            statement.span(),
            () -> {
              new StatementBinder(environment, surroundings, part).run(statement);
              return null;
            });
      }
    }
  }

  private @Nullable Object perform(
      Object unit, Object input, Span span, Supplier<@Nullable Object> work) {
    MemoTable.Run run = memos.perform(unit, input, span, work);
    report.add(run.memo().outcome(), span);
    if (openDefsets > 0) {
      members.addAll(run.memo().outcome().members());
    }
    return run.product();
  }

  private void include(Program.@Nullable Part included, Surroundings surroundings) {
    if (included == null || !included.parsed().wasRead()) {
      report.loseAnything();
    } else {
      int runsBefore = memos.runs();
      if (included.includeCount() > 0 || openDefsets > 0) {
        run(included, surroundings);
      } else {
        memos.performFile(included.parsed(), surroundings, () -> run(included, surroundings));
      }
      if (afterEditedFile != null && memos.runs() > runsBefore) {
        afterEditedFile.accept(report.soFar());
        afterEditedFile = null;
      }
    }
  }

  private void let(Statement.Let let, Program.Part part, Surroundings surroundings) {

    Object opened =
        perform(
            let.header(),
            surroundings,
            let.span(),
            () -> new StatementBinder(environment, surroundings, part).openLet(let.header()));
    if (opened instanceof StatementBinder.LetBlock block) {
      run(let.body(), part, let.braced() ? block.braced() : block.bare());
    } else {
      lose(let);
    }
  }

  private void lose(Statement statement) {
    report.lose(statement.span());
    if (statement instanceof Statement.Let let) {
      let.body().forEach(this::lose);
    } else if (statement instanceof Statement.Defset defset) {
      defset.body().forEach(this::lose);
    } else if (statement instanceof Statement.Include) {
      report.loseAnything();
    }
  }

  private void defset(Statement.Defset defset, Program.Part part, Surroundings surroundings) {
    Statement.DefsetHeader header = defset.header();
    Object opened =
        perform(
            header,
            surroundings,
            header.span(),
            () -> new StatementBinder(environment, surroundings, part).openDefset(header));
    int first = members.size();
    openDefsets++;
    run(defset.body(), part, surroundings);
    if (opened instanceof Type.ListOf type) {
      Contents contents = new Contents(type, List.copyOf(members.subList(first, members.size())));
      perform(header.name(), contents, header.span(), () -> close(header, contents));
    }
    if (--openDefsets == 0) {
      members.clear();
    }
  }

  private Value close(Statement.DefsetHeader header, Contents contents) {
    Value set = new ListValue(contents.type(), contents.members().toArray(new Value[0]));
    Type wanted = contents.type().element();
    for (Def member : contents.members()) {
      if (!Types.isA(member.layout(), wanted, environment)) {
        String message =
            "Defset '" + header.name().text() + "' holds " + wanted + ", which this record is not.";
        environment.report(
            member
                .error(Codes.TYPE_MISMATCH, message, member.span())
                .withRelated("the defset", header.span()));
        set = FailedValue.FAILED;
      }
    }
    environment.globals().variables.write(header.name().text(), set);
    return set;
  }
}
