package dev.tdlens.server.lsp.completion;

import dev.tdlens.grammar.antlr.TableGenParser;
import dev.tdlens.grammar.parse.Tokens;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.server.lsp.index.Cursor;
import dev.tdlens.server.lsp.session.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.lsp4j.CompletionItemKind;

/** Completes the path of an include, one folder at a time. */
final class IncludePaths {
  private IncludePaths() {}

  /** Offers nothing in any other string, or in a comment. */
  static Offers at(Snapshot snapshot, Cursor cursor) {
    Tokens tokens = cursor.tokens();
    int string = tokens.before(cursor.offset());
    if (!cursor.isInString() || tokens.kind(string - 1) != TableGenParser.INCLUDE) {
      return new Offers(new Location(tokens.file(), cursor.offset(), cursor.offset()));
    }
    String typed = tokens.file().text().substring(tokens.start(string) + 1, cursor.offset());
    String folder = typed.substring(0, typed.lastIndexOf('/') + 1);
    int nameStart = cursor.offset() - typed.length() + folder.length();
    Offers offers = new Offers(new Location(tokens.file(), nameStart, cursor.offset()));
    List<Path> bases = new ArrayList<>(snapshot.root().options().includeDirs());
    bases.add(snapshot.root().path().resolveSibling(""));
    for (Path base : bases) {
      for (Path entry : entries(base, folder)) {
        String name = String.valueOf(entry.getFileName());
        if (Files.isDirectory(entry) && !name.startsWith(".")) {
          offers.add(name + "/", CompletionItemKind.Folder, () -> "");
        } else if (name.endsWith(".td") && !entry.equals(tokens.file().path())) {
          offers.add(name, CompletionItemKind.File, () -> "");
        }
      }
    }
    return offers;
  }

  private static List<Path> entries(Path base, String folder) {
    try (Stream<Path> entries = Files.list(base.resolve(folder))) {
      return entries.sorted().toList();
    } catch (IOException | InvalidPathException noSuchFolder) {
      return List.of();
    }
  }
}
