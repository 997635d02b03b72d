package dev.tdlens.compiler.isel.run.input;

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
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a DAG that is written as a pattern's source: {@code (i32 (add i32:$a, (i32 5)))}. */
public final class Expressions {
  private static final String EXAMPLE = " Write it as in (i32 (add i32:$a, (i32 5))).";

  /** A typed tree, and the values of those of its constants that are nodes, by their names. */
  public record Read(PatternNode tree, Map<String, Long> constants) {}

  private final Records records;
  private final Map<String, Long> constants = new HashMap<>();

  private Expressions(Records records) {
    this.records = records;
  }

  /** The typed tree in a hardware mode. Of a fragment's alternatives, the first is taken. */
  public static Read read(String text, PatternSet patterns, int mode) {
    ParsedFile file =
        ParsedFile.parse(new SourceFile(Path.of("dag"), "defvar d = " + text + "\n;"));
    if (!file.problems().isEmpty()
        || file.statements().size() != 1
        || !(file.statements().get(0) instanceof Statement.Defvar defvar
            && defvar.value() instanceof Expr.Dag dag)) {
      throw new InputException("the DAG is not one expression in parentheses." + EXAMPLE);
    }
    Expressions reader = new Expressions(patterns.target().records());
    try {
      List<PatternNode> trees = patterns.readSource(reader.convert(dag), mode);
      if (trees.isEmpty()) {
        throw new InputException("the DAG uses a fragment that stands for nothing.");
      }
      return new Read(trees.get(0), reader.constants);
    } catch (Rejection rejection) {
      throw new InputException("the DAG is not valid. " + rejection.getMessage(), rejection);
    }
  }

  private DagValue convert(Expr.Dag dag) {
    if (dag.operator() instanceof Expr.Name head
        && head.name().text().equals("timm")
        && dag.arguments().size() == 1
        && dag.arguments().get(0).value() instanceof Expr.IntLiteral number) {
      String name = "constant " + constants.size();
      constants.put(name, number.value());
      return new DagValue(
          convert(dag.operator()),
          new DagValue.Label(name, dag.span()),
          new Value[0],
          new DagValue.Label[0]);
    }
    int size = dag.arguments().size();
    Value[] values = new Value[size];
    DagValue.Label[] labels = new DagValue.Label[size];
    for (int i = 0; i < size; i++) {
      Expr.DagArgument argument = dag.arguments().get(i);
      values[i] = convert(argument.value());
      labels[i] = label(argument.name(), argument.span());
      if (values[i] instanceof Def def
          && def.isA("ComplexPattern")
          && def.def("Ty").isNamed("untyped")) {
        values[i] = called(def, labels[i]);
      }
    }
    return new DagValue(convert(dag.operator()), label(dag.name(), dag.span()), values, labels);
  }

  /**
   * As an operator, an untyped complex pattern takes the type of its place; as a leaf, it cannot.
   */
  private static DagValue called(Def complex, DagValue.Label label) {
    int count = (int) complex.integer("NumOperands");
    Value[] operands = new Value[count];
    Arrays.fill(operands, UnsetValue.UNSET);
    DagValue.Label[] labels = new DagValue.Label[count];
    Arrays.setAll(
        labels,
        i -> new DagValue.Label(complex.name() + " " + label.name() + " " + i, label.span()));
    return new DagValue(complex, label, operands, labels);
  }

  private static DagValue.Label label(@Nullable Identifier name, Span span) {
    return new DagValue.Label(name == null ? null : name.text(), span);
  }

  private Value convert(@Nullable Expr expr) {
    if (expr == null || expr instanceof Expr.Unset) {
      return UnsetValue.UNSET;
    } else if (expr instanceof Expr.Dag dag) {
      return convert(dag);
    } else if (expr instanceof Expr.IntLiteral number) {
      return IntValue.of(number.value());
    } else if (expr instanceof Expr.BinaryLiteral number) {
      return IntValue.of(number.value());
    } else if (expr instanceof Expr.Name name) {
      return DagNames.find(name.name().text(), records);
    }
    throw new InputException("a DAG holds only defs, integers and $names." + EXAMPLE);
  }
}
