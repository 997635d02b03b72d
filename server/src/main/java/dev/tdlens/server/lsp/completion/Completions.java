package dev.tdlens.server.lsp.completion;

import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.Type;
import dev.tdlens.grammar.antlr.TableGenParser;
import dev.tdlens.grammar.parse.Tokens;
import dev.tdlens.grammar.syntax.Statement;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.server.lsp.display.BangOperators;
import dev.tdlens.server.lsp.display.Signatures;
import dev.tdlens.server.lsp.index.Cursor;
import dev.tdlens.server.lsp.index.Cursor.Bracket;
import dev.tdlens.server.lsp.index.Declarations;
import dev.tdlens.server.lsp.index.Declarations.Declared;
import dev.tdlens.server.lsp.index.Expectation;
import dev.tdlens.server.lsp.index.NameTarget;
import dev.tdlens.server.lsp.session.Snapshot;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eclipse.lsp4j.CompletionItemKind;
import org.jspecify.annotations.Nullable;

/** Offers what may stand at the cursor. */
public final class Completions {
  private static final List<String> STATEMENTS =
      List.of(
          "def",
          "defm",
          "let",
          "class",
          "multiclass",
          "foreach",
          "if",
          "defvar",
          "defset",
          "deftype",
          "include",
          "assert",
          "dump");
  private static final List<String> BODY_ITEMS =
      List.of("let", "field", "defvar", "assert", "dump");
  private static final List<String> TYPES =
      List.of("bit", "bits", "int", "string", "code", "dag", "list");

  private final Snapshot snapshot;
  private final Declarations declarations;
  private final Cursor cursor;
  private final Expectation expectation;
  private final Offers offers;

  /** The global values whose names fit what is typed. */
  private final List<Declared> globals;

  private Completions(Snapshot snapshot, Cursor cursor) {
    this.snapshot = snapshot;
    this.declarations = snapshot.declarations();
    this.cursor = cursor;
    this.expectation = Expectation.at(cursor, snapshot.file(), declarations);
    Location word = new Location(snapshot.file().file(), cursor.wordStart(), cursor.offset());
    this.offers = new Offers(word, new Ownership(snapshot, word.text())::of);
    this.globals =
        declarations.values().values().stream()
            .filter(global -> offers.wants(global.symbol().name()))
            .toList();
  }

  public static Offers at(Snapshot snapshot, int offset) {
    Cursor cursor = Cursor.at(snapshot.file().tokens(), offset);
    if (cursor.isInString() || cursor.isInComment()) {
      return IncludePaths.at(snapshot, cursor);
    }
    Completions completions = new Completions(snapshot, cursor);
    completions.collect();
    return completions.offers;
  }

  private void collect() {
    int before = cursor.kind(cursor.previous());
    if (cursor.follows('!')) {
      BangOperators.all()
          .forEach(
              entry -> offers.add(entry.name(), CompletionItemKind.Operator, entry::signature));
    } else if (cursor.follows('$')) {
      boundNames("");
    } else if (cursor.startsItem()) {
      itemStart();
    } else if (before == TableGenParser.DOT) {
      offers.addAll(expectation.receiverFields());
    } else if (before == TableGenParser.HASH
        && cursor.open().isEmpty()
        && cursor.lastOutside(TableGenParser.EQUALS) < 0) {
      // In the name of a def or defm, any word but a local name is just text.
      offers.addAll(expectation.locals());
    } else if (cursor.open().isEmpty()) {
      outsideBrackets(before);
    } else {
      inside(cursor.open().get(0), before);
    }
  }

  private void itemStart() {
    boolean inBody = cursor.bodyOwner() >= 0;
    (inBody ? BODY_ITEMS : STATEMENTS).forEach(offers::addKeyword);
    if (inBody) {
      types();
    }
  }

  private void outsideBrackets(int before) {
    boolean first = cursor.previous() == cursor.start();
    boolean listed = before == TableGenParser.COLON || before == TableGenParser.COMMA;
    switch (cursor.keyword()) {
      case TableGenParser.DEF, TableGenParser.CLASS -> templates(listed, declarations.classes());
      case TableGenParser.MULTICLASS -> templates(listed, declarations.multiclasses());
      case TableGenParser.DEFM -> {
        templates(listed, declarations.multiclasses());
        templates(before == TableGenParser.COMMA, declarations.classes());
      }
      case TableGenParser.IF, TableGenParser.ASSERT, TableGenParser.DUMP -> value();
      default -> {
        if (cursor.keyword() == TableGenParser.LET
            && cursor.lastOutside(TableGenParser.EQUALS)
                <= cursor.lastOutside(TableGenParser.COMMA)) {
          fields();
        } else if (cursor.keyword() == TableGenParser.DEFTYPE
            ? before == TableGenParser.EQUALS
            : first && (before == TableGenParser.DEFSET || before == TableGenParser.FIELD)) {
          types();
        } else if (cursor.lastOutside(TableGenParser.EQUALS) >= 0) {
          value();
        }
      }
    }
  }

  private void inside(Bracket bracket, int before) {
    boolean startsItem = cursor.previous() + 1 == bracket.itemStart();
    if (cursor.isDag(bracket)) {
      inDag(bracket, before);
    } else if (cursor.kind(bracket.token()) != TableGenParser.LESS
        || cursor.isArgumentList(bracket)) {
      value();
      if (startsItem) {
        expectation.call(bracket).ifPresent(this::argumentNames);
      }
    } else if (startsItem) {
      types();
    } else if (before == TableGenParser.EQUALS) {
      value();
    }
  }

  private void argumentNames(Expectation.Call call) {
    List<Statement.Parameter> parameters = call.parameters();
    offers.addAll(
        parameters.subList(Math.max(0, call.active()), parameters.size()).stream()
            .map(declarations::symbol)
            .toList());
  }

  private void inDag(Bracket dag, int before) {
    if (before == TableGenParser.COLON) {
      boundNames("$");
      return;
    }
    offers.addAll(expectation.locals().stream().filter(Completions::mayStandInDag).toList());
    boolean operator = before == TableGenParser.OPEN_PAREN;
    if (!declarations.classes().containsKey("SDPatternOperator")
        || (!operator && takesAnyDef(dag))) {
      defs(List.of());
      return;
    }
    boolean inResult = expectation.isInResult();
    if (operator && !inResult) {
      markers();
    }
    DagVocabulary.classes(operator, inResult).forEach(name -> defs(List.of(name)));
    if (!operator) {
      markers();
    }
    variables(null);
    // A class of the backend's own may take any def in a dag.
    if (!offers.hasMatchAtStart()) {
      defs(List.of());
    }
  }

  /** Whether a dag is no part of a pattern, as those of {@code instrs} and {@code sequence}. */
  private boolean takesAnyDef(Bracket dag) {
    Declared operator =
        cursor.kind(dag.token() + 1) == TableGenParser.ID
            ? declarations.values().get(cursor.tokens().word(dag.token() + 1))
            : null;
    return operator != null
        && isMarker(operator)
        && !DagVocabulary.holdsOperands(operator.symbol().name());
  }

  private void markers() {
    offers.addAll(globals.stream().filter(Completions::isMarker).map(Declared::symbol).toList());
  }

  /** A def of no class, such as {@code set} or {@code node}, means something only in a dag. */
  private static boolean isMarker(Declared global) {
    return global.statement() instanceof Statement.DefDecl def && def.parents().isEmpty();
  }

  private static boolean mayStandInDag(NameTarget local) {
    return local.kind() != NameTarget.Kind.FIELD;
  }

  private void templates(boolean wanted, Map<String, Declared> table) {
    if (wanted) {
      table.values().forEach(this::template);
    }
  }

  private void template(Declared template) {
    offers.add(
        template.symbol().name(),
        CompletionItemKind.Class,
        () -> Signatures.of(template.symbol(), declarations));
  }

  private void types() {
    TYPES.forEach(offers::addKeyword);
    declarations.aliases().values().forEach(alias -> offers.addAll(List.of(alias.symbol())));
    templates(true, declarations.classes());
  }

  /** In a body, the record's fields. Around statements, those of any class. */
  private void fields() {
    if (cursor.bodyOwner() >= 0) {
      offers.addAll(
          expectation.locals().stream()
              .filter(local -> local.kind() == NameTarget.Kind.FIELD)
              .toList());
    } else {
      offers.addAll(declarations.fieldsOf("Instruction"));
      declarations
          .classes()
          .values()
          .forEach(owner -> offers.addAll(declarations.ownFields(owner.statement())));
    }
  }

  private void value() {
    Type wanted = expectation.type().orElse(null);
    offers.addAll(
        expectation.locals().stream().filter(local -> fits(local.type(), wanted)).toList());
    if (wanted == null || wanted == Type.BIT) {
      List.of("true", "false").forEach(offers::addKeyword);
    }
    if (wanted == null || wanted instanceof Type.RecordOf) {
      List<String> classes = wanted instanceof Type.RecordOf record ? record.classes() : List.of();
      defs(classes);
      declarations.classes().values().stream()
          .filter(template -> offers.wants(template.symbol().name()))
          .filter(
              template ->
                  classes.stream()
                      .allMatch(declarations.lineage(template.symbol().name())::contains))
          .forEach(this::template);
    }
    variables(wanted);
    // Any record may lead to the wanted type through one of its fields.
    offers.addAll(
        expectation.locals().stream()
            .filter(
                local ->
                    local.type() instanceof Type.RecordOf && local.kind() != NameTarget.Kind.FIELD)
            .toList());
    if (!offers.hasMatchAtStart()) {
      templates(true, declarations.classes());
      variables(null);
      defs(List.of());
    }
  }

  private void variables(@Nullable Type wanted) {
    offers.addAll(
        globals.stream()
            .map(Declared::symbol)
            .filter(global -> global.kind() != NameTarget.Kind.DEF && fits(global.type(), wanted))
            .toList());
  }

  private boolean fits(@Nullable Type type, @Nullable Type wanted) {
    if (type instanceof Type.RecordOf record && wanted instanceof Type.RecordOf classes) {
      return classes.classes().stream()
          .allMatch(name -> declarations.derives(record.classes(), name));
    } else if (type instanceof Type.ListOf list && wanted instanceof Type.ListOf wantedList) {
      return fits(list.element(), wantedList.element());
    }
    return type == null
        || wanted == null
        || type.equals(wanted)
        || (isNumber(type) && isNumber(wanted));
  }

  private static boolean isNumber(Type type) {
    return type == Type.BIT || type == Type.INT || type instanceof Type.Bits;
  }

  /** The defs of some classes: those written out, and those that the last analysis put together. */
  private void defs(List<String> classes) {
    Type wanted = new Type.RecordOf(classes);
    for (Declared global : globals) {
      NameTarget def = global.symbol();
      if (def.kind() == NameTarget.Kind.DEF && def.type() != null && fits(def.type(), wanted)) {
        offers.addAll(List.of(def));
      }
    }
    for (Def def :
        snapshot
            .records()
            .map(all -> classes.isEmpty() ? all.all() : all.derivedFrom(classes.get(0)))
            .orElse(List.of())) {
      if (!def.isAnonymous()) {
        offers.add(def.name(), CompletionItemKind.Constant, () -> def.type().toString());
      }
    }
  }

  /** The {@code $names} of the record being written, and of its parents' operand lists. */
  private void boundNames(String prefix) {
    Tokens tokens = cursor.tokens();
    int owner = cursor.bodyOwner();
    Set<String> names = new LinkedHashSet<>();
    List<String> parents = new ArrayList<>();
    for (int at = owner >= 0 ? owner : cursor.start(); at <= cursor.previous(); at++) {
      if (tokens.kind(at) == TableGenParser.VARIABLE) {
        names.add(tokens.word(at));
      } else if (tokens.kind(at) == TableGenParser.ID
          && tokens.kind(at - 1) == TableGenParser.COLON) {
        parents.add(tokens.word(at));
      }
    }
    parents.forEach(parent -> names.addAll(declarations.operandsOf(parent).keySet()));
    names.forEach(name -> offers.add(prefix + name, CompletionItemKind.Variable, () -> ""));
  }
}
