package dev.tdlens.server.lsp.hover;

import dev.tdlens.compiler.record.Def;
import dev.tdlens.grammar.antlr.TableGenParser;
import dev.tdlens.grammar.parse.Tokens;
import dev.tdlens.grammar.syntax.Statement;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.server.lsp.display.BangOperators;
import dev.tdlens.server.lsp.display.Excerpts;
import dev.tdlens.server.lsp.display.Signatures;
import dev.tdlens.server.lsp.index.Cursor;
import dev.tdlens.server.lsp.index.NameTarget;
import dev.tdlens.server.lsp.index.Occurrence;
import dev.tdlens.server.lsp.protocol.Editor;
import dev.tdlens.server.lsp.protocol.Markup;
import dev.tdlens.server.lsp.protocol.Ranges;
import dev.tdlens.server.lsp.session.Snapshot;
import java.util.List;
import java.util.Optional;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.Range;

/** Explains the name or the statement under the cursor. */
public record Hovers(Editor editor) {
  public Optional<Hover> at(Snapshot snapshot, int offset) {
    Card card = new Card(editor, snapshot, offset);
    Optional<Occurrence> name = snapshot.file().occurrenceAt(offset);
    Optional<Statement> statement = snapshot.file().statementAt(offset);
    Tokens tokens = snapshot.file().tokens();
    int token = tokens.before(offset + 1);
    if (name.isEmpty() && (token < 0 || Cursor.at(tokens, offset).isInComment())) {
      return Optional.empty();
    }
    Writer writer =
        new Writer(
            snapshot,
            card,
            statement.filter(Hovers::makesRecords).map(snapshot::madeBy).orElse(List.of()));
    if (name.isPresent()) {
      writer.name(name.get(), offset);
    } else if (statement.filter(Hovers::makesRecords).isPresent()) {
      writer.statement(statement.get(), offset);
    }
    Range range = name.map(Occurrence::location).map(Ranges::of).orElse(null);
    return card.content().map(content -> new Hover(content, range));
  }

  private static boolean makesRecords(Statement statement) {
    return statement instanceof Statement.DefDecl
        || statement instanceof Statement.Defm
        || statement instanceof Statement.Foreach;
  }

  /** Writes one hover; {@code made} are the defs that the statement at the cursor made. */
  private record Writer(Snapshot snapshot, Card card, List<Def> made) {
    void statement(Statement statement, int offset) {
      if (snapshot.results().isEmpty()) {
        top().text("The records are still being evaluated.");
      } else if (!(statement instanceof Statement.Foreach loop)) {
        records(made);
      } else if (offset < snapshot.file().locate(loop.variable().span()).start()) {
        new RecordHover(card).names(made);
      }
    }

    void name(Occurrence here, int offset) {
      NameTarget symbol = here.symbol();
      switch (symbol.kind()) {
        case BANG_OPERATOR ->
            BangOperators.find(symbol.name())
                .ifPresent(entry -> top().tablegen(entry.signature()).text(entry.description()));
        case FILE -> top().text(symbol.location().file().path().toString());
        case DEF, COMPOSED_DEF -> def(symbol, here.role() == Occurrence.Role.DECLARES);
        case NAME_PART -> {
          declarationArea().text(Excerpts.docComment(symbol.extent()));
          records(made);
        }
        case FIELD, UNKNOWN_FIELD -> {
          declaration(symbol, top());
          new RecordHover(card).field(symbol.name(), holders(here, offset));
        }
        default -> {
          declaration(symbol, declarationArea());
          InferredTypes.at(here.location(), made, snapshot)
              .ifPresent(types -> top().titled("Type", Excerpts.shorten(types)));
          new PatternHover(card).write(made);
        }
      }
    }

    private Markup top() {
      return card.in(Card.Section.NAME);
    }

    /** In a pattern, a long declaration gives way to the verdict. */
    private Markup declarationArea() {
      return isInPattern() ? card.in(Card.Section.DECLARATION) : top();
    }

    private boolean isInPattern() {
      return !snapshot.entriesOf(made).isEmpty();
    }

    private void declaration(NameTarget symbol, Markup out) {
      if (symbol.isDeclared()) {
        out.tablegen(Signatures.of(symbol, snapshot.declarations()));
        out.text(
            symbol.kind() == NameTarget.Kind.OPERAND ? "" : Excerpts.docComment(symbol.extent()));
      }
    }

    /** A def that is used in a pattern gets one line, that pattern, and then a few fields. */
    private void def(NameTarget symbol, boolean declaredHere) {
      Optional<Def> def = snapshot.def(symbol.name());
      if (def.isEmpty()) {
        declaration(symbol, top());
        return;
      }
      boolean used = !declaredHere && isInPattern();
      boolean selects = new PatternHover(card).write(used ? made : List.of(def.get())).isPresent();
      RecordHover record = new RecordHover(card);
      Markup below = selects ? card.in(Card.Section.DECLARATION) : top();
      record.header(def.get(), declaredHere ? below : top());
      Optional<Location> written =
          symbol.isDeclared() ? Optional.of(symbol.extent()) : snapshot.now(def.get().span());
      written.map(Excerpts::docComment).ifPresent(below::text);
      record.details(def.get(), selects ? RecordHover.FEW : RecordHover.MANY);
    }

    private void records(List<Def> defs) {
      RecordHover record = new RecordHover(card);
      Optional<Def> shown = new PatternHover(card).write(defs);
      if (defs.size() == 1) {
        record.header(defs.get(0), declarationArea());
      } else {
        record.names(defs);
      }
      if (shown.isEmpty() && defs.size() == 1) {
        record.details(defs.get(0), RecordHover.MANY);
      }
      shown
          .filter(def -> def.isA("Instruction"))
          .ifPresent(def -> record.details(def, RecordHover.FEW));
    }

    /** The defs whose field is meant: the one before the dot, or those that the statement made. */
    private List<Def> holders(Occurrence field, int offset) {
      Tokens tokens = snapshot.file().tokens();
      int dot = tokens.before(field.location().start());
      if (tokens.kind(dot) == TableGenParser.DOT) {
        return snapshot
            .file()
            .occurrenceAt(tokens.start(dot - 1))
            .map(Occurrence::symbol)
            .filter(
                base ->
                    base.kind() == NameTarget.Kind.DEF
                        || base.kind() == NameTarget.Kind.COMPOSED_DEF)
            .flatMap(base -> snapshot.def(base.name()))
            .stream()
            .toList();
      }
      return snapshot.file().statementAt(offset).map(snapshot::madeBy).orElse(List.of());
    }
  }
}
