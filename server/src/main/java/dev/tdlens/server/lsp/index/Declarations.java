package dev.tdlens.server.lsp.index;

import dev.tdlens.compiler.record.Type;
import dev.tdlens.compiler.source.Program;
import dev.tdlens.grammar.syntax.BodyItem;
import dev.tdlens.grammar.syntax.ClassRef;
import dev.tdlens.grammar.syntax.Expr;
import dev.tdlens.grammar.syntax.Identifier;
import dev.tdlens.grammar.syntax.Nodes;
import dev.tdlens.grammar.syntax.Statement;
import dev.tdlens.grammar.syntax.TypeRef;
import dev.tdlens.grammar.text.Span;
import dev.tdlens.server.lsp.index.NameTarget.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The global names of a program, and its classes' fields. Any thread may read it. */
public final class Declarations {
  /** A global name with the statement that declares it, which may be broken. */
  public record Declared(NameTarget symbol, Statement statement) {}

  private record OwnedField(String owner, BodyItem.Field field) {}

  private final Program program;
  private final Map<String, Declared> classes = new LinkedHashMap<>();
  private final Map<String, Declared> multiclasses = new LinkedHashMap<>();
  private final Map<String, Declared> aliases = new LinkedHashMap<>();
  private final Map<String, Declared> values = new LinkedHashMap<>();
  private final Map<String, List<OwnedField>> fieldsByName = new HashMap<>();
  private final Map<String, Set<String>> lineages = new ConcurrentHashMap<>();

  private final Map<String, Map<String, NameTarget>> operands = new ConcurrentHashMap<>();

  Declarations(Program program) {
    this.program = program;
    collect(program.root(), program.root().statements(), true);
  }

  private void collect(Program.Part part, List<Statement> statements, boolean outermost) {
    for (Statement statement : statements) {
      if (statement instanceof Statement.Include include) {
        Program.Part included = part.included(include);
        if (included != null) {
          collect(included, included.statements(), true);
        }
      } else if (statement instanceof Statement.MulticlassDecl multiclass) {
        declare(multiclasses, Kind.MULTICLASS, multiclass.name(), statement, null);
      } else {
        declare(statement, outermost);
        collect(part, Nodes.children(statement), outermost && !opensScope(statement));
      }
    }
  }

  static boolean opensScope(Statement statement) {
    return statement instanceof Statement.Let let
        ? let.braced()
        : !(statement instanceof Statement.Defset);
  }

  private void declare(Statement statement, boolean outermost) {
    if (statement instanceof Statement.DefDecl def && def.name() instanceof Expr.Name name) {
      declare(values, Kind.DEF, name.name(), statement, new Type.RecordOf(parentNames(def)));
    } else if (statement instanceof Statement.ClassDecl declaration) {
      declareClass(declaration);
    } else if (statement instanceof Statement.Defset defset) {
      Statement.DefsetHeader header = defset.header();
      declare(values, Kind.DEFSET, header.name(), statement, typeOf(header.type()));
    } else if (statement instanceof Statement.Deftype alias) {
      declare(aliases, Kind.TYPE_ALIAS, alias.name(), statement, typeOf(alias.type()));
    } else if (statement instanceof Statement.Defvar variable && outermost) {
      Type type = new ValueResolver(this, unused -> {}).resolve(variable.value(), LocalNames.FILE);
      declare(values, Kind.VARIABLE, variable.name(), statement, type);
    } else if (statement instanceof Statement.Broken broken && broken.declares() != null) {
      switch (program.locate(broken.span()).text().split("\\W", 2)[0]) {
        case "class" -> declare(classes, Kind.CLASS, broken.declares(), broken, null);
        case "multiclass" ->
            declare(multiclasses, Kind.MULTICLASS, broken.declares(), broken, null);
        case "def" -> declare(values, Kind.DEF, broken.declares(), broken, null);
        default -> {}
      }
    }
  }

  private void declareClass(Statement.ClassDecl declaration) {
    String name = declaration.name().text();
    Declared earlier = classes.get(name);
    if (earlier != null && !isForward(earlier.statement())) {
      return;
    }
    classes.remove(name);
    lineages.clear();
    declare(classes, Kind.CLASS, declaration.name(), declaration, null);
    for (BodyItem item : declaration.body()) {
      if (item instanceof BodyItem.Field field) {
        fieldsByName
            .computeIfAbsent(field.name().text(), unused -> new ArrayList<>())
            .add(new OwnedField(name, field));
      }
    }
  }

  private static boolean isForward(Statement statement) {
    return Nodes.body(statement).isEmpty()
        && Nodes.parents(statement).isEmpty()
        && Nodes.parameters(statement).isEmpty();
  }

  private void declare(
      Map<String, Declared> table,
      Kind kind,
      Identifier name,
      Statement statement,
      @Nullable Type type) {
    table.putIfAbsent(
        name.text(), new Declared(symbol(kind, name, statement.span(), type), statement));
  }

  NameTarget symbol(Kind kind, Identifier name, Span extent, @Nullable Type type) {
    return new NameTarget(
        kind, name.text(), program.locate(name.span()), program.locate(extent), type);
  }

  NameTarget symbol(BodyItem.Field field) {
    return symbol(Kind.FIELD, field.name(), field.span(), typeOf(field.type()));
  }

  public NameTarget symbol(Statement.Parameter parameter) {
    return symbol(Kind.PARAMETER, parameter.name(), parameter.span(), typeOf(parameter.type()));
  }

  Program program() {
    return program;
  }

  public Map<String, Declared> classes() {
    return classes;
  }

  public Map<String, Declared> multiclasses() {
    return multiclasses;
  }

  public Map<String, Declared> aliases() {
    return aliases;
  }

  /** Defs, variables and defsets. */
  public Map<String, Declared> values() {
    return values;
  }

  /** What the parent at an index of a statement's list names. */
  public @Nullable Declared parent(Statement child, int index) {
    String name = Nodes.parents(child).get(index).name().text();
    boolean multiclass =
        child instanceof Statement.MulticlassDecl
            || (child instanceof Statement.Defm && (index == 0 || !classes.containsKey(name)));
    return (multiclass ? multiclasses : classes).get(name);
  }

  public static List<String> parentNames(Statement statement) {
    return Nodes.parents(statement).stream().map(ClassRef::name).map(Identifier::text).toList();
  }

  /** A class and all that it derives from, nearest first. */
  public Set<String> lineage(String className) {
    return lineages.computeIfAbsent(className, this::findLineage);
  }

  private Set<String> findLineage(String className) {
    Set<String> found = new LinkedHashSet<>();
    Deque<String> pending = new ArrayDeque<>(List.of(className));
    while (!pending.isEmpty()) {
      String name = pending.remove();
      Declared declared = classes.get(name);
      if (found.add(name) && declared != null) {
        pending.addAll(parentNames(declared.statement()));
      }
    }
    return found;
  }

  public boolean derives(Collection<String> parents, String className) {
    for (String parent : parents) {
      if (lineage(parent).contains(className)) {
        return true;
      }
    }
    return false;
  }

  /** The fields of a name that some classes have, each at its first declaration. */
  public List<NameTarget> fields(Collection<String> classNames, String name) {
    List<OwnedField> all = classNames.isEmpty() ? null : fieldsByName.get(name);
    return all == null
        ? List.of()
        : originals(all.stream().filter(field -> derives(classNames, field.owner())).toList());
  }

  /** The fields of a name in any class. */
  public List<NameTarget> fields(String name) {
    return originals(fieldsByName.getOrDefault(name, List.of()));
  }

  private List<NameTarget> originals(List<OwnedField> fields) {
    List<OwnedField> kept = new ArrayList<>();
    for (OwnedField field : fields) {
      Set<String> lineage = lineage(field.owner());
      if (kept.stream().noneMatch(earlier -> lineage.contains(earlier.owner()))) {
        kept.add(field);
      }
    }
    return kept.stream().map(owned -> symbol(owned.field())).toList();
  }

  /** Every field of a class, its own first. */
  public List<NameTarget> fieldsOf(String className) {
    List<NameTarget> fields = new ArrayList<>();
    for (String name : lineage(className)) {
      Declared declared = classes.get(name);
      if (declared != null) {
        fields.addAll(ownFields(declared.statement()));
      }
    }
    return fields;
  }

  public List<NameTarget> ownFields(Statement record) {
    return Nodes.body(record).stream()
        .filter(BodyItem.Field.class::isInstance)
        .map(item -> symbol((BodyItem.Field) item))
        .toList();
  }

  /** The {@code $names} that a class lists as operands, itself or through its parents. */
  public Map<String, NameTarget> operandsOf(String className) {
    return operands.computeIfAbsent(className, name -> OperandNames.inherited(name, this));
  }

  public Type typeOf(TypeRef written) {
    if (written instanceof TypeRef.Named named) {
      Declared alias = aliases.get(named.name().text());
      Type aliased = alias == null ? null : alias.symbol().type();
      return aliased != null ? aliased : new Type.RecordOf(List.of(named.name().text()));
    } else if (written instanceof TypeRef.ListOf list) {
      return new Type.ListOf(typeOf(list.element()));
    } else if (written instanceof TypeRef.Bits bits) {
      return new Type.Bits((int) bits.width());
    }
    return switch (((TypeRef.Simple) written).keyword()) {
      case BIT -> Type.BIT;
      case INT -> Type.INT;
      case STRING, CODE -> Type.STRING;
      case DAG -> Type.DAG;
    };
  }
}
