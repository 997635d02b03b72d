package dev.tdlens.grammar.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Walks syntax trees in the order of the text, for tools that treat most nodes alike. */
public final class Nodes {
  private Nodes() {}

  /** The statements directly inside a statement. */
  public static List<Statement> children(Statement statement) {
    if (statement instanceof Statement.Let let) {
      return let.body();
    } else if (statement instanceof Statement.Defset defset) {
      return defset.body();
    } else if (statement instanceof Statement.Foreach loop) {
      return loop.body();
    } else if (statement instanceof Statement.MulticlassDecl multiclass) {
      return multiclass.body();
    } else if (statement instanceof Statement.If choice) {
      List<Statement> both = new ArrayList<>(choice.then());
      both.addAll(choice.otherwise());
      return both;
    }
    return List.of();
  }

  public static void forEachStatement(List<Statement> statements, Consumer<Statement> action) {
    for (Statement statement : statements) {
      action.accept(statement);
      forEachStatement(children(statement), action);
    }
  }

  public static List<ClassRef> parents(Statement statement) {
    if (statement instanceof Statement.DefDecl def) {
      return def.parents();
    } else if (statement instanceof Statement.Defm defm) {
      return defm.parents();
    } else if (statement instanceof Statement.ClassDecl declaration) {
      return declaration.parents();
    }
    return statement instanceof Statement.MulticlassDecl multiclass
        ? multiclass.parents()
        : List.of();
  }

  public static List<Statement.Parameter> parameters(Statement statement) {
    if (statement instanceof Statement.ClassDecl declaration) {
      return declaration.parameters();
    }
    return statement instanceof Statement.MulticlassDecl multiclass
        ? multiclass.parameters()
        : List.of();
  }

  public static List<BodyItem> body(Statement statement) {
    if (statement instanceof Statement.ClassDecl declaration) {
      return declaration.body();
    }
    return statement instanceof Statement.DefDecl def ? def.body() : List.of();
  }

  /** The name of a def or defm, if it has one. */
  public static @Nullable Expr recordName(Statement statement) {
    if (statement instanceof Statement.Defm defm) {
      return defm.name();
    }
    return statement instanceof Statement.DefDecl def ? def.name() : null;
  }

  /** Visits every value of a statement, at any depth, but none of the statements inside it. */
  public static void forEachValue(Statement statement, Consumer<Expr> action) {
    visit(recordName(statement), action);
    parameters(statement).forEach(parameter -> visit(parameter.defaultValue(), action));
    parents(statement).forEach(p -> p.arguments().forEach(a -> visit(a.value(), action)));
    body(statement).forEach(item -> visitAll(values(item), action));
    if (statement instanceof BodyItem item) {
      visitAll(values(item), action);
    } else if (statement instanceof Statement.Let let) {
      let.header().bindings().forEach(binding -> visitAll(values(binding), action));
    } else if (statement instanceof Statement.Foreach loop) {
      visitAll(bounds(loop.ranges()), action);
    } else if (statement instanceof Statement.If choice) {
      visit(choice.condition(), action);
    }
  }

  private static void visitAll(List<Expr> values, Consumer<Expr> action) {
    values.forEach(value -> visit(value, action));
  }

  private static void visit(@Nullable Expr value, Consumer<Expr> action) {
    if (value != null) {
      action.accept(value);
      visitAll(operands(value), action);
    }
  }

  /** The values directly in a body item. */
  public static List<Expr> values(BodyItem item) {
    if (item instanceof BodyItem.Field field) {
      return field.value() == null ? List.of() : List.of(field.value());
    } else if (item instanceof BodyItem.Binding binding) {
      List<Expr> values = bounds(binding.bits());
      values.add(binding.value());
      return values;
    } else if (item instanceof Statement.Defvar variable) {
      return List.of(variable.value());
    } else if (item instanceof Statement.Assert check) {
      return List.of(check.condition(), check.message());
    }
    return item instanceof Statement.Dump dump ? List.of(dump.message()) : List.of();
  }

  /** The values directly in a value. */
  public static List<Expr> operands(Expr value) {
    if (value instanceof Expr.Dag dag) {
      List<Expr> parts = new ArrayList<>(List.of(dag.operator()));
      dag.arguments().stream().filter(a -> a.value() != null).forEach(a -> parts.add(a.value()));
      return parts;
    } else if (value instanceof Expr.Bang call) {
      return call.operands();
    } else if (value instanceof Expr.ListLiteral list) {
      return list.elements();
    } else if (value instanceof Expr.BitsLiteral bits) {
      return bits.elements();
    } else if (value instanceof Expr.Instance instance) {
      return instance.of().arguments().stream().map(ClassRef.Argument::value).toList();
    } else if (value instanceof Expr.FieldAccess access) {
      return List.of(access.base());
    } else if (value instanceof Expr.BitSlice slice) {
      return sliced(slice.base(), slice.ranges());
    } else if (value instanceof Expr.ListSlice slice) {
      return sliced(slice.base(), slice.ranges());
    } else if (value instanceof Expr.Paste paste) {
      return paste.right() == null ? List.of(paste.left()) : List.of(paste.left(), paste.right());
    }
    return List.of();
  }

  private static List<Expr> sliced(Expr base, List<Expr.Range> ranges) {
    List<Expr> parts = bounds(ranges);
    parts.add(0, base);
    return parts;
  }

  /** The values that start and end some ranges. */
  public static List<Expr> bounds(List<Expr.Range> ranges) {
    List<Expr> bounds = new ArrayList<>();
    for (Expr.Range range : ranges) {
      bounds.add(range.from());
      if (range.to() != null) {
        bounds.add(range.to());
      }
    }
    return bounds;
  }
}
