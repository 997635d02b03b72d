package dev.tdlens.server.lsp.index;

import dev.tdlens.compiler.record.Type;
import dev.tdlens.grammar.syntax.ClassRef;
import dev.tdlens.grammar.syntax.Expr;
import dev.tdlens.grammar.syntax.Identifier;
import dev.tdlens.grammar.syntax.Nodes;
import dev.tdlens.grammar.syntax.TypeRef;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.server.lsp.index.Declarations.Declared;
import dev.tdlens.server.lsp.index.NameTarget.Kind;
import dev.tdlens.server.lsp.index.Occurrence.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Resolves the names in values and types, and infers as much of a type as finding a field needs.
 */
final class ValueResolver {
  /** The operators whose first operand names each element of the second, for use in the third. */
  private static final Set<String> ITERATIONS = Set.of("foreach", "filter", "sort");

  private final Declarations declarations;
  private final Consumer<Occurrence> found;

  ValueResolver(Declarations declarations, Consumer<Occurrence> found) {
    this.declarations = declarations;
    this.found = found;
  }

  Location locate(Identifier name) {
    return declarations.program().locate(name.span());
  }

  void note(Identifier name, NameTarget symbol, Role role) {
    found.accept(new Occurrence(locate(name), symbol, role));
  }

  void note(Identifier name, @Nullable Declared declared, Role role) {
    if (declared != null) {
      note(name, declared.symbol(), role);
    }
  }

  /** Notes the use of a field. With no candidates, the only field of that name is taken. */
  @Nullable Type noteField(Identifier name, List<NameTarget> candidates, Role role) {
    List<NameTarget> fields = candidates.isEmpty() ? declarations.fields(name.text()) : candidates;
    if (candidates.isEmpty() && fields.size() != 1) {
      fields = List.of(NameTarget.at(Kind.UNKNOWN_FIELD, name.text(), locate(name)));
    }
    fields.forEach(field -> note(name, field, role));
    return fields.get(0).type();
  }

  void noteOperator(Identifier name) {
    note(name, NameTarget.at(Kind.BANG_OPERATOR, name.text(), locate(name)), Role.READS);
  }

  LocalNames declare(LocalNames scope, NameTarget local) {
    found.accept(new Occurrence(local.location(), local, Role.DECLARES));
    return scope.with(local);
  }

  LocalNames declareVariable(LocalNames scope, Identifier name, @Nullable Type type) {
    return declare(scope, declarations.symbol(Kind.VARIABLE, name, name.span(), type));
  }

  Type resolve(TypeRef type) {
    if (type instanceof TypeRef.ListOf list) {
      resolve(list.element());
    } else if (type instanceof TypeRef.Named named) {
      String name = named.name().text();
      Declared alias = declarations.aliases().get(name);
      note(named.name(), alias != null ? alias : declarations.classes().get(name), Role.READS);
    }
    return declarations.typeOf(type);
  }

  void resolve(ClassRef use, @Nullable Declared target, LocalNames scope) {
    note(use.name(), target, Role.READS);
    for (ClassRef.Argument argument : use.arguments()) {
      Identifier name = argument.name();
      if (name != null && target != null) {
        Nodes.parameters(target.statement()).stream()
            .filter(parameter -> parameter.name().text().equals(name.text()))
            .forEach(parameter -> note(name, declarations.symbol(parameter), Role.WRITES));
      }
      resolve(argument.value(), scope);
    }
  }

  @Nullable Type resolve(Expr value, LocalNames scope) {
    if (value instanceof Expr.Name name) {
      return name(name.name(), scope);
    } else if (value instanceof Expr.Instance instance) {
      String name = instance.of().name().text();
      resolve(instance.of(), declarations.classes().get(name), scope);
      return new Type.RecordOf(List.of(name));
    } else if (value instanceof Expr.FieldAccess access) {
      return field(access, resolve(access.base(), scope));
    } else if (value instanceof Expr.Bang call) {
      return call(call, scope);
    } else if (value instanceof Expr.Paste paste) {
      return paste(paste, resolve(paste.left(), scope), scope);
    }
    return typeOf(value, resolveAll(Nodes.operands(value), scope));
  }

  /** Resolves where a word that is no local name is just text, as in a def's name. */
  @Nullable Type resolveAsText(Expr value, LocalNames scope) {
    if (value instanceof Expr.Name name && scope.find(name.name().text(), declarations).isEmpty()) {
      return Type.STRING;
    } else if (value instanceof Expr.Paste paste) {
      return paste(paste, resolveAsText(paste.left(), scope), scope);
    }
    return resolve(value, scope);
  }

  private Type paste(Expr.Paste paste, @Nullable Type left, LocalNames scope) {
    Expr right = paste.right();
    if (left instanceof Type.ListOf) {
      if (right != null) {
        resolve(right, scope);
      }
      return left;
    }
    if (right != null) {
      resolveAsText(right, scope);
    }
    return Type.STRING;
  }

  List<@Nullable Type> resolveAll(List<Expr> values, LocalNames scope) {
    List<@Nullable Type> types = new ArrayList<>();
    values.forEach(value -> types.add(resolve(value, scope)));
    return types;
  }

  private @Nullable Type typeOf(Expr value, List<@Nullable Type> operands) {
    if (value instanceof Expr.ListLiteral list) {
      Type first = operands.isEmpty() ? null : operands.get(0);
      return listOf(list.elementType() != null ? resolve(list.elementType()) : first);
    } else if (value instanceof Expr.ListSlice slice) {
      boolean single = operands.size() == 2 && !slice.trailingComma();
      return single ? elementOf(operands.get(0)) : operands.get(0);
    } else if (value instanceof Expr.IntLiteral) {
      return Type.INT;
    } else if (value instanceof Expr.StringLiteral) {
      return Type.STRING;
    }
    return value instanceof Expr.Dag ? Type.DAG : null;
  }

  private @Nullable Type name(Identifier name, LocalNames scope) {
    List<NameTarget> meanings = scope.find(name.text(), declarations);
    if (meanings.isEmpty() && name.text().equals("NAME")) {
      return Type.STRING;
    } else if (meanings.isEmpty()) {
      meanings = List.of(global(name.text(), locate(name)));
    }
    meanings.forEach(symbol -> note(name, symbol, Role.READS));
    return meanings.get(0).type();
  }

  private NameTarget global(String name, Location use) {
    Declared declared = declarations.values().get(name);
    return declared != null ? declared.symbol() : NameTarget.at(Kind.COMPOSED_DEF, name, use);
  }

  private @Nullable Type field(Expr.FieldAccess access, @Nullable Type base) {
    String name = access.field().text();
    List<NameTarget> fields =
        base instanceof Type.RecordOf record
            ? declarations.fields(record.classes(), name)
            : List.of();
    Declared def =
        access.base() instanceof Expr.Name written
            ? declarations.values().get(written.name().text())
            : null;
    if (fields.isEmpty() && def != null) {
      fields =
          declarations.ownFields(def.statement()).stream()
              .filter(field -> field.name().equals(name))
              .toList();
    }
    return noteField(access.field(), fields, Role.READS);
  }

  private @Nullable Type call(Expr.Bang call, LocalNames scope) {
    String operator = call.operator().text();
    List<Expr> operands = call.operands();
    noteOperator(call.operator());
    Type given = call.type() == null ? null : resolve(call.type());
    if (ITERATIONS.contains(operator) && operands.size() == 3) {
      Type list = resolve(operands.get(1), scope);
      Type body = resolve(operands.get(2), bind(scope, operands.get(0), elementOf(list)));
      return operator.equals("foreach") ? listOf(body) : list;
    } else if (operator.equals("foldl") && operands.size() == 5) {
      Type start = resolve(operands.get(0), scope);
      Type element = elementOf(resolve(operands.get(1), scope));
      resolve(operands.get(4), bind(bind(scope, operands.get(2), start), operands.get(3), element));
      return start;
    }
    if (looksUpRecord(call) && operands.get(0) instanceof Expr.StringLiteral name) {
      noteQuotedName(name);
    }
    List<@Nullable Type> types = resolveAll(operands, scope);
    return switch (operator) {
      case "cast", "getdagop", "getdagarg" -> given;
      case "instances" -> listOf(given);
      case "if", "cond" -> types.size() > 1 ? types.get(1) : null;
      case "switch" -> types.size() > 2 ? types.get(2) : null;
      case "head", "listflatten" -> types.isEmpty() ? null : elementOf(types.get(0));
      case "tail", "listconcat", "listremove" -> types.isEmpty() ? null : types.get(0);
      case "listsplat" -> types.isEmpty() ? null : listOf(types.get(0));
      case "range" -> listOf(Type.INT);
      default -> null;
    };
  }

  /** Whether a call finds a def by the name that is its one operand. */
  static boolean looksUpRecord(Expr.Bang call) {
    String operator = call.operator().text();
    return (operator.equals("cast") || operator.equals("exists"))
        && call.type() instanceof TypeRef.Named
        && call.operands().size() == 1;
  }

  private void noteQuotedName(Expr.StringLiteral name) {
    Location quoted = declarations.program().locate(name.span());
    Location inside = new Location(quoted.file(), quoted.start() + 1, quoted.end() - 1);
    if (inside.text().equals(name.value())) {
      found.accept(new Occurrence(inside, global(name.value(), inside), Role.READS));
    }
  }

  private LocalNames bind(LocalNames scope, Expr variable, @Nullable Type type) {
    return variable instanceof Expr.Name name ? declareVariable(scope, name.name(), type) : scope;
  }

  static @Nullable Type elementOf(@Nullable Type type) {
    return type instanceof Type.ListOf list ? list.element() : null;
  }

  /** A list whose elements are of unknown type is still known to be a list. */
  private static Type listOf(@Nullable Type element) {
    return new Type.ListOf(element != null ? element : new Type.RecordOf(List.of()));
  }
}
