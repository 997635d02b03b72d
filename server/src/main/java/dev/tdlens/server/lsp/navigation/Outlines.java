package dev.tdlens.server.lsp.navigation;

import dev.tdlens.grammar.syntax.BodyItem;
import dev.tdlens.grammar.syntax.ClassRef;
import dev.tdlens.grammar.syntax.Nodes;
import dev.tdlens.grammar.syntax.Statement;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.grammar.text.Span;
import dev.tdlens.server.lsp.display.Excerpts;
import dev.tdlens.server.lsp.index.Declarations;
import dev.tdlens.server.lsp.index.FileIndex;
import dev.tdlens.server.lsp.protocol.ClientAbility;
import dev.tdlens.server.lsp.protocol.Editor;
import dev.tdlens.server.lsp.protocol.Ranges;
import dev.tdlens.server.lsp.session.Snapshot;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.SymbolInformation;
import org.eclipse.lsp4j.SymbolKind;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.jspecify.annotations.Nullable;

/** Lists a file's declarations, nested as they are written. */
public record Outlines(Editor editor) {
  private static final int NAME_WIDTH = 80;

  public List<Either<SymbolInformation, DocumentSymbol>> of(Snapshot snapshot) {
    FileIndex file = snapshot.file();
    List<DocumentSymbol> nested = symbols(file.statements(), file);
    if (editor.can(ClientAbility.NESTED_SYMBOLS)) {
      return nested.stream().map(Either::<SymbolInformation, DocumentSymbol>forRight).toList();
    }
    List<Either<SymbolInformation, DocumentSymbol>> flat = new ArrayList<>();
    flatten(nested, null, editor.uris().toUri(file.file()), flat);
    return flat;
  }

  @SuppressWarnings("deprecation") // It is the only form that a client without nesting takes.
  private static void flatten(
      List<DocumentSymbol> symbols,
      @Nullable String container,
      String uri,
      List<Either<SymbolInformation, DocumentSymbol>> flat) {
    for (DocumentSymbol symbol : symbols) {
      org.eclipse.lsp4j.Location place = new org.eclipse.lsp4j.Location(uri, symbol.getRange());
      flat.add(
          Either.forLeft(
              new SymbolInformation(symbol.getName(), symbol.getKind(), place, container)));
      flatten(symbol.getChildren(), symbol.getName(), uri, flat);
    }
  }

  /** What a {@code let}, a loop or a condition holds is listed in its place. */
  private static List<DocumentSymbol> symbols(List<Statement> statements, FileIndex file) {
    List<DocumentSymbol> symbols = new ArrayList<>();
    for (Statement statement : statements) {
      List<DocumentSymbol> inner = new ArrayList<>(fields(statement, file));
      inner.addAll(symbols(Nodes.children(statement), file));
      Span name = nameOf(statement);
      if (name == null) {
        symbols.addAll(inner);
      } else {
        Location place = file.locate(name);
        String parents = String.join(", ", Declarations.parentNames(statement));
        symbols.add(
            new DocumentSymbol(
                label(statement, place, file),
                kindOf(statement),
                Ranges.of(file.extent(statement)),
                Ranges.of(place),
                parents,
                inner));
      }
    }
    return symbols;
  }

  private static List<DocumentSymbol> fields(Statement record, FileIndex file) {
    List<DocumentSymbol> fields = new ArrayList<>();
    for (BodyItem item : Nodes.body(record)) {
      if (item instanceof BodyItem.Field field) {
        fields.add(
            new DocumentSymbol(
                field.name().text(),
                SymbolKind.Field,
                Ranges.of(file.locate(field.span())),
                Ranges.of(file.locate(field.name().span())),
                file.locate(field.type().span()).text(),
                List.of()));
      }
    }
    return fields;
  }

  /** A record with no name goes by its first parent and that parent's first argument. */
  private static String label(Statement statement, Location name, FileIndex file) {
    List<ClassRef> parents = Nodes.parents(statement);
    boolean anonymous = name.text().equals("def") || name.text().equals("defm");
    if (!anonymous || parents.isEmpty()) {
      return Excerpts.shorten(name.text(), NAME_WIDTH);
    }
    String first =
        parents.get(0).arguments().stream()
            .findFirst()
            .map(argument -> " " + file.locate(argument.span()).text())
            .orElse("");
    return Excerpts.shorten(parents.get(0).name().text() + first, NAME_WIDTH);
  }

  private static @Nullable Span nameOf(Statement statement) {
    if (statement instanceof Statement.DefDecl def) {
      return def.name() == null ? def.head() : def.name().span();
    } else if (statement instanceof Statement.Defm defm) {
      return defm.name() == null ? defm.head() : defm.name().span();
    } else if (statement instanceof Statement.ClassDecl declaration) {
      return declaration.name().span();
    } else if (statement instanceof Statement.MulticlassDecl declaration) {
      return declaration.name().span();
    } else if (statement instanceof Statement.Defset defset) {
      return defset.header().name().span();
    } else if (statement instanceof Statement.Defvar variable) {
      return variable.name().span();
    } else if (statement instanceof Statement.Broken broken && broken.declares() != null) {
      return broken.declares().span();
    }
    return statement instanceof Statement.Deftype alias ? alias.name().span() : null;
  }

  static SymbolKind kindOf(Statement statement) {
    if (statement instanceof Statement.ClassDecl || statement instanceof Statement.Deftype) {
      return SymbolKind.Class;
    } else if (statement instanceof Statement.MulticlassDecl) {
      return SymbolKind.Interface;
    } else if (statement instanceof Statement.Defset) {
      return SymbolKind.Array;
    }
    return statement instanceof Statement.Defvar ? SymbolKind.Variable : SymbolKind.Constant;
  }
}
