package dev.tdlens.compiler.isel.run.input;

import dev.tdlens.compiler.diagnostic.Spelling;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.isel.pattern.tree.PatternSet;
import dev.tdlens.compiler.machine.fault.Rejection;
import dev.tdlens.compiler.record.DagValue;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.IntValue;
import dev.tdlens.compiler.record.Records;
import dev.tdlens.compiler.record.UnsetValue;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.grammar.parse.ParsedFile;
import dev.tdlens.grammar.syntax.Expr;
import dev.tdlens.grammar.syntax.Identifier;
import dev.tdlens.grammar.syntax.Statement;
import dev.tdlens.grammar.text.SourceFile;
import dev.tdlens.grammar.text.Span;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a DAG that is written as a pattern's source: {@code (i32 (add i32:$a, (i32 5)))}. */
public final class Expressions {
  private static final String EXAMPLE = " Write it as in (i32 (add i32:$a, (i32 5))).";

  private Expressions() {}

  /** The typed tree in a hardware mode. Of a fragment's alternatives, the first is taken. */
  public static PatternNode read(String text, PatternSet patterns, int mode) {
    ParsedFile file =
        ParsedFile.parse(new SourceFile(Path.of("dag"), "defvar d = " + text + "\n;"));
    if (!file.problems().isEmpty()
        || file.statements().size() != 1
        || !(file.statements().get(0) instanceof Statement.Defvar defvar
            && defvar.value() instanceof Expr.Dag dag)) {
      throw new InputException("the DAG is not one expression in parentheses." + EXAMPLE);
    }
    try {
      List<PatternNode> trees =
          patterns.readSource(convert(dag, patterns.target().records()), mode);
      if (trees.isEmpty()) {
        throw new InputException("the DAG uses a fragment that stands for nothing.");
      }
      return trees.get(0);
    } catch (Rejection rejection) {
      throw new InputException("the DAG is not valid. " + rejection.getMessage(), rejection);
    }
  }

  private static DagValue convert(Expr.Dag dag, Records records) {
    int size = dag.arguments().size();
    Value[] values = new Value[size];
    DagValue.Label[] labels = new DagValue.Label[size];
    for (int i = 0; i < size; i++) {
      Expr.DagArgument argument = dag.arguments().get(i);
      values[i] = convert(argument.value(), records);
      labels[i] = label(argument.name(), argument.span());
    }
    return new DagValue(
        convert(dag.operator(), records), label(dag.name(), dag.span()), values, labels);
  }

  private static DagValue.Label label(@Nullable Identifier name, Span span) {
    return new DagValue.Label(name == null ? null : name.text(), span);
  }

  private static Value convert(@Nullable Expr expr, Records records) {
    if (expr == null || expr instanceof Expr.Unset) {
      return UnsetValue.UNSET;
    } else if (expr instanceof Expr.Dag dag) {
      return convert(dag, records);
    } else if (expr instanceof Expr.IntLiteral number) {
      return IntValue.of(number.value());
    } else if (expr instanceof Expr.BinaryLiteral number) {
      return IntValue.of(number.value());
    } else if (expr instanceof Expr.Name name) {
      return find(name.name().text(), records);
    }
    throw new InputException("a DAG holds only defs, integers and $names." + EXAMPLE);
  }

  private static Def find(String name, Records records) {
    Def def = records.find(name);
    if (def == null) {
      String hint = Spelling.hint(name, records.all().stream().map(Def::name).toList());
      throw new InputException("the DAG names '" + name + "', which is no def." + hint);
    }
    return def;
  }
}
