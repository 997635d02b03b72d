package dev.tdlens.server.lsp.index;

import dev.tdlens.compiler.record.Type;
import dev.tdlens.grammar.antlr.TableGenParser;
import dev.tdlens.grammar.syntax.Nodes;
import dev.tdlens.grammar.syntax.Statement;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.server.lsp.index.Cursor.Bracket;
import dev.tdlens.server.lsp.index.Declarations.Declared;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** What the surroundings of a cursor expect of the value there. */
public record Expectation(Cursor cursor, Declarations declarations, LocalNames scope) {
  /** A use of a class or multiclass, and the parameter that the cursor is at or -1. */
  public record Call(Declared callee, List<Statement.Parameter> parameters, int active) {}

  public static Expectation at(Cursor cursor, FileIndex file, Declarations declarations) {
    // A broken statement ends with its last token, so its scope is the one that holds there.
    int offset = cursor.startsItem() ? cursor.offset() : cursor.tokens().start(cursor.previous());
    return new Expectation(cursor, declarations, file.scopeAt(offset));
  }

  public Optional<Call> call(Bracket bracket) {
    if (!cursor.isArgumentList(bracket)) {
      return Optional.empty();
    }
    String name = cursor.tokens().word(bracket.token() - 1);
    boolean outermost = bracket == cursor.open().get(cursor.open().size() - 1);
    boolean multiclass =
        outermost
            && (cursor.keyword() == TableGenParser.DEFM
                || cursor.keyword() == TableGenParser.MULTICLASS)
            && declarations.multiclasses().containsKey(name);
    return Optional.ofNullable(
            (multiclass ? declarations.multiclasses() : declarations.classes()).get(name))
        .map(callee -> call(callee, bracket));
  }

  private Call call(Declared callee, Bracket bracket) {
    List<Statement.Parameter> parameters = Nodes.parameters(callee.statement());
    int active = bracket.index() < parameters.size() ? bracket.index() : -1;
    if (cursor.kind(bracket.itemStart() + 1) == TableGenParser.EQUALS) {
      String name = cursor.tokens().word(bracket.itemStart());
      active =
          IntStream.range(0, parameters.size())
              .filter(i -> parameters.get(i).name().text().equals(name))
              .findFirst()
              .orElse(-1);
    }
    return new Call(callee, parameters, active);
  }

  public Optional<Type> type() {
    return typeInside(0);
  }

  private Optional<Type> typeInside(int level) {
    if (level == cursor.open().size()) {
      return assignedField().map(NameTarget::type);
    }
    Bracket bracket = cursor.open().get(level);
    int operator = cursor.operatorOf(bracket);
    if (operator >= 0) {
      boolean passesOn =
          switch (cursor.tokens().word(operator)) {
            case "if" -> bracket.index() > 0;
            case "listconcat", "listremove" -> true;
            default -> false;
          };
      return passesOn ? typeInside(level + 1) : Optional.empty();
    } else if (cursor.kind(bracket.token()) == TableGenParser.OPEN_BRACKET) {
      return typeInside(level + 1).map(ValueResolver::elementOf);
    }
    return call(bracket)
        .filter(call -> call.active() >= 0)
        .map(call -> declarations.typeOf(call.parameters().get(call.active()).type()));
  }

  /** The field that the statement's value is for. */
  private Optional<NameTarget> assignedField() {
    int name = cursor.lastOutside(TableGenParser.EQUALS) - 1;
    if (cursor.kind(name) != TableGenParser.ID) {
      return Optional.empty();
    }
    String word = cursor.tokens().word(name);
    if (cursor.keyword() == TableGenParser.LET) {
      List<NameTarget> local = scope.find(word, declarations);
      return (local.isEmpty() ? declarations.fields(word) : local).stream().findFirst();
    }
    // A declaration: its class, if it has one, is the only other name before the '='.
    return IntStream.range(cursor.start(), name)
        .filter(at -> cursor.kind(at) == TableGenParser.ID)
        .mapToObj(at -> declared(at, name))
        .findFirst();
  }

  private NameTarget declared(int className, int name) {
    Type type = new Type.RecordOf(List.of(cursor.tokens().word(className)));
    for (int at = className - 2; cursor.kind(at) == TableGenParser.LIST; at -= 2) {
      type = new Type.ListOf(type);
    }
    Location place = cursor.tokens().location(name);
    return new NameTarget(NameTarget.Kind.FIELD, cursor.tokens().word(name), place, place, type);
  }

  /**
   * Whether the cursor is in a result: an alias's dag, or one after the first that a Pattern is
   * given.
   */
  public boolean isInResult() {
    for (Bracket bracket : cursor.open()) {
      Optional<Call> call = call(bracket).filter(found -> found.active() >= 0);
      Set<String> classes =
          call.map(found -> declarations.lineage(found.callee().symbol().name())).orElse(Set.of());
      if (classes.contains("InstAlias")) {
        return true;
      } else if (classes.contains("Pattern")) {
        return call.get().parameters().subList(0, call.get().active()).stream()
            .anyMatch(earlier -> declarations.typeOf(earlier.type()).equals(Type.DAG));
      }
    }
    return false;
  }

  /** The fields of the value before the dot, as far as its names tell. */
  public List<NameTarget> receiverFields() {
    int receiver = cursor.previous() - 1;
    List<NameTarget> fields = new ArrayList<>();
    if (typeEndingAt(receiver).orElse(null) instanceof Type.RecordOf record) {
      record.classes().forEach(name -> fields.addAll(declarations.fieldsOf(name)));
      Optional.of(receiver)
          .filter(name -> cursor.kind(name) == TableGenParser.ID)
          .map(name -> declarations.values().get(cursor.tokens().word(name)))
          .ifPresent(def -> fields.addAll(declarations.ownFields(def.statement())));
    }
    return fields;
  }

  /**
   * The type of a name, an instance such as {@code C<1>}, a cast, or an element of one of these.
   */
  private Optional<Type> typeEndingAt(int last) {
    int before = cursor.openingOf(last) - 1;
    return switch (cursor.kind(last)) {
      case TableGenParser.GREATER -> classAt(before);
      case TableGenParser.CLOSE_PAREN ->
          cursor.kind(before) == TableGenParser.GREATER ? classAt(before - 1) : Optional.empty();
      case TableGenParser.CLOSE_BRACKET -> typeEndingAt(before).map(ValueResolver::elementOf);
      default -> typeOfName(last);
    };
  }

  private Optional<Type> classAt(int token) {
    return cursor.kind(token) == TableGenParser.ID
        ? Optional.of(new Type.RecordOf(List.of(cursor.tokens().word(token))))
        : Optional.empty();
  }

  private Optional<Type> typeOfName(int token) {
    if (cursor.kind(token) != TableGenParser.ID) {
      return Optional.empty();
    }
    String name = cursor.tokens().word(token);
    List<NameTarget> symbols =
        cursor.kind(token - 1) == TableGenParser.DOT
            ? declarations.fields(name)
            : locals().stream().filter(symbol -> symbol.name().equals(name)).toList();
    return symbols.stream()
        .findFirst()
        .or(() -> Optional.ofNullable(declarations.values().get(name)).map(Declared::symbol))
        .map(NameTarget::type);
  }

  /** The local names, with the parameters of a header that is still being typed. */
  public List<NameTarget> locals() {
    List<NameTarget> locals = new ArrayList<>(scope.visible(declarations));
    if (cursor.keyword() == TableGenParser.CLASS || cursor.keyword() == TableGenParser.MULTICLASS) {
      int colon = cursor.lastOutside(TableGenParser.COLON);
      for (int at = cursor.start() + 4; at <= (colon < 0 ? cursor.previous() : colon); at++) {
        if (cursor.kind(at) == TableGenParser.ID && Cursor.endsType(cursor.kind(at - 1))) {
          locals.add(parameter(at));
        }
      }
    }
    return locals;
  }

  private NameTarget parameter(int name) {
    Location place = cursor.tokens().location(name);
    Type type =
        cursor.kind(name - 1) == TableGenParser.ID
            ? new Type.RecordOf(List.of(cursor.tokens().word(name - 1)))
            : null;
    return new NameTarget(
        NameTarget.Kind.PARAMETER, cursor.tokens().word(name), place, place, type);
  }
}
