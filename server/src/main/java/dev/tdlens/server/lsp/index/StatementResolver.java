package dev.tdlens.server.lsp.index;

import dev.tdlens.compiler.record.Type;
import dev.tdlens.compiler.source.Program;
import dev.tdlens.grammar.syntax.BodyItem;
import dev.tdlens.grammar.syntax.ClassRef;
import dev.tdlens.grammar.syntax.Expr;
import dev.tdlens.grammar.syntax.Identifier;
import dev.tdlens.grammar.syntax.Nodes;
import dev.tdlens.grammar.syntax.Statement;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.grammar.text.Span;
import dev.tdlens.server.lsp.index.Declarations.Declared;
import dev.tdlens.server.lsp.index.NameTarget.Kind;
import dev.tdlens.server.lsp.index.Occurrence.Role;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/** Walks one file, and notes what each name means and which scope holds at each offset. */
final class StatementResolver {
  final List<Occurrence> occurrences = new ArrayList<>();
  final NavigableMap<Integer, LocalNames> scopes = new TreeMap<>();
  final List<Location> broken = new ArrayList<>();

  private final Declarations declarations;
  private final Program.Part part;
  private final ValueResolver values;

  StatementResolver(Declarations declarations, Program.Part part) {
    this.declarations = declarations;
    this.part = part;
    this.values = new ValueResolver(declarations, occurrences::add);
    block(part.statements(), LocalNames.FILE);
    items(part.bodyItems(), LocalNames.FILE);
  }

  private Location locate(Span span) {
    return declarations.program().locate(span);
  }

  private LocalNames block(List<Statement> statements, LocalNames outer) {
    LocalNames scope = outer;
    for (Statement statement : statements) {
      scopes.put(locate(statement.span()).start(), scope);
      scope = statement(statement, scope);
      if (!(statement instanceof Statement.Let || statement instanceof Statement.Defset)) {
        scopes.put(locate(statement.span()).end(), scope);
      }
    }
    return scope;
  }

  /** Returns the scope after the statement. */
  private LocalNames statement(Statement statement, LocalNames scope) {
    LocalNames inner = scope;
    if (statement instanceof BodyItem item) {
      return item(item, scope);
    } else if (statement instanceof Statement.Let let) {
      letHeader(let, scope);
    } else if (statement instanceof Statement.Defset defset) {
      values.resolve(defset.header().type());
      Identifier name = defset.header().name();
      values.note(name, declarations.values().get(name.text()), Role.DECLARES);
    } else if (statement instanceof Statement.Deftype alias) {
      values.note(alias.name(), declarations.aliases().get(alias.name().text()), Role.DECLARES);
      values.resolve(alias.type());
    } else if (statement instanceof Statement.Foreach loop) {
      Type first = values.resolveAll(Nodes.bounds(loop.ranges()), scope).get(0);
      Type element = Type.INT.equals(first) ? first : ValueResolver.elementOf(first);
      inner = values.declareVariable(scope, loop.variable(), element);
    } else if (statement instanceof Statement.If choice) {
      values.resolve(choice.condition(), scope);
      block(choice.then(), scope);
      block(choice.otherwise(), scope);
      return scope;
    } else {
      inner = record(statement, scope);
    }
    LocalNames after = block(Nodes.children(statement), inner);
    return Declarations.opensScope(statement) ? scope : after;
  }

  private LocalNames record(Statement record, LocalNames outer) {
    name(record, outer);
    LocalNames scope = outer;
    for (Statement.Parameter parameter : Nodes.parameters(record)) {
      values.resolve(parameter.type());
      scope = values.declare(scope, declarations.symbol(parameter));
      if (parameter.defaultValue() != null) {
        values.resolve(parameter.defaultValue(), scope);
      }
      scopes.put(locate(parameter.span()).end(), scope);
    }
    List<ClassRef> parents = Nodes.parents(record);
    for (int i = 0; i < parents.size(); i++) {
      values.resolve(parents.get(i), declarations.parent(record, i), scope);
      if (record instanceof Statement.ClassDecl || record instanceof Statement.DefDecl) {
        scope = scope.inheriting(parents.get(i).name().text());
        scopes.put(locate(parents.get(i).span()).end(), scope);
      }
    }
    items(Nodes.body(record), scope);
    occurrences.addAll(OperandNames.of(record, declarations));
    return scope;
  }

  private void name(Statement record, LocalNames scope) {
    Expr name = Nodes.recordName(record);
    if (record instanceof Statement.ClassDecl declaration) {
      Identifier written = declaration.name();
      values.note(written, declarations.classes().get(written.text()), Role.DECLARES);
    } else if (record instanceof Statement.MulticlassDecl declaration) {
      Identifier written = declaration.name();
      values.note(written, declarations.multiclasses().get(written.text()), Role.DECLARES);
    } else if (name instanceof Expr.Name word && isWholeName(word.name(), scope)) {
      values.note(word.name(), declarations.values().get(word.name().text()), Role.DECLARES);
    } else if (name != null) {
      values.resolveAsText(name, scope);
      Location place = locate(name.span());
      values.declare(
          scope, new NameTarget(Kind.NAME_PART, place.text(), place, locate(record.span()), null));
    }
  }

  private boolean isWholeName(Identifier name, LocalNames scope) {
    Declared global = declarations.values().get(name.text());
    return global != null
        && global.symbol().location().equals(values.locate(name))
        && scope.find(name.text(), declarations).isEmpty();
  }

  private void items(List<BodyItem> items, LocalNames outer) {
    LocalNames scope = outer;
    for (BodyItem item : items) {
      scope = item(item, scope);
      scopes.put(locate(item.span()).end(), scope);
    }
  }

  private LocalNames item(BodyItem item, LocalNames scope) {
    List<Type> types = values.resolveAll(Nodes.values(item), scope);
    if (item instanceof BodyItem.Field field) {
      values.resolve(field.type());
      List<NameTarget> inherited = scope.fields(field.name().text(), declarations);
      if (inherited.isEmpty()) {
        return values.declare(scope, declarations.symbol(field));
      }
      values.noteField(field.name(), inherited, Role.DECLARES);
    } else if (item instanceof BodyItem.Binding binding) {
      values.noteField(
          binding.name(), scope.fields(binding.name().text(), declarations), Role.WRITES);
    } else if (item instanceof Statement.Defvar variable) {
      NameTarget symbol =
          declarations.symbol(Kind.VARIABLE, variable.name(), variable.span(), types.get(0));
      LocalNames longer = values.declare(scope, symbol);
      return isWholeName(variable.name(), scope) ? scope : longer;
    } else if (item instanceof Statement.Include include) {
      include(include);
    } else if (item instanceof Statement.Broken text) {
      broken.add(locate(text.span()));
      BrokenText.resolve(text.span(), scope, declarations, values);
    }
    return scope;
  }

  private void include(Statement.Include include) {
    Program.Part included = part.included(include);
    if (included != null) {
      Location top = new Location(included.file(), 0, 0);
      NameTarget file =
          NameTarget.at(Kind.FILE, String.valueOf(top.file().path().getFileName()), top);
      occurrences.add(new Occurrence(locate(include.pathSpan()), file, Role.READS));
    }
  }

  private void letHeader(Statement.Let let, LocalNames scope) {
    Set<String> classes = new LinkedHashSet<>();
    List<NameTarget> own = new ArrayList<>();
    gather(let.body(), classes, own, new HashSet<>());
    for (BodyItem.Binding binding : let.header().bindings()) {
      String name = binding.name().text();
      List<NameTarget> fields = declarations.fields(classes, name);
      values.noteField(
          binding.name(),
          fields.isEmpty() ? own.stream().filter(f -> f.name().equals(name)).toList() : fields,
          Role.WRITES);
      values.resolveAll(Nodes.values(binding), scope);
    }
  }

  /** Finds the classes and own fields of the records that some statements make. */
  private void gather(
      List<Statement> statements, Set<String> classes, List<NameTarget> own, Set<String> entered) {
    Nodes.forEachStatement(
        statements,
        statement -> {
          own.addAll(declarations.ownFields(statement));
          for (int i = 0; i < Nodes.parents(statement).size(); i++) {
            Declared parent = declarations.parent(statement, i);
            if (parent != null && parent.symbol().kind() == Kind.CLASS) {
              classes.add(parent.symbol().name());
            } else if (parent != null && entered.add(parent.symbol().name())) {
              gather(List.of(parent.statement()), classes, own, entered);
            }
          }
        });
  }
}
