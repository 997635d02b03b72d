package dev.tdlens.server.lsp.rename;

import dev.tdlens.grammar.antlr.TableGenParser;
import dev.tdlens.grammar.parse.PreprocessorHost;
import dev.tdlens.grammar.parse.Tokens;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.grammar.text.SourceFile;
import dev.tdlens.server.lsp.index.Declarations;
import dev.tdlens.server.lsp.index.FileIndex;
import dev.tdlens.server.lsp.index.NameSearch;
import dev.tdlens.server.lsp.index.NameTarget;
import dev.tdlens.server.lsp.index.Occurrence;
import dev.tdlens.server.lsp.protocol.Refusal;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Refuses a new name that TableGen does not allow, or that already means something. */
final class NewName {
  private NewName() {}

  static void checkSpelling(String name, boolean operand) {
    Tokens tokens =
        Tokens.scan(
            new SourceFile(Path.of(""), operand ? "$" + name : name), PreprocessorHost.NONE);
    int wanted = operand ? TableGenParser.VARIABLE : TableGenParser.ID;
    if (tokens.kind(0) != wanted || !tokens.word(0).equals(name) || name.equals("NAME")) {
      throw new Refusal("'" + name + "' is not a name that TableGen allows here.");
    }
  }

  static void checkFree(String name, BoundNames bound, NameSearch search) {
    boolean taken = false;
    if (!bound.operands().isEmpty()) {
      checkSpelling(name, true);
      taken = isNamedNear(name, true, bound.operands(), search);
    }
    if (!bound.symbols().isEmpty()) {
      checkSpelling(name, false);
      taken |= isTaken(name, bound.symbols().get(0).kind(), bound.uses(), search);
    }
    if (taken) {
      throw new Refusal("'" + name + "' is already in use.");
    }
  }

  private static boolean isTaken(
      String name, NameTarget.Kind kind, List<Location> uses, NameSearch search) {
    Stream<Declarations> roots = search.declarations();
    return switch (kind) {
      case CLASS, TYPE_ALIAS ->
          roots.anyMatch(all -> all.classes().containsKey(name) || all.aliases().containsKey(name));
      case MULTICLASS -> roots.anyMatch(all -> all.multiclasses().containsKey(name));
      default ->
          roots.anyMatch(all -> all.values().containsKey(name))
              || search.namesakes(name).stream()
                  .anyMatch(other -> other.symbol().kind() == NameTarget.Kind.COMPOSED_DEF)
              || isNamedNear(name, false, uses, search);
    };
  }

  /** Whether the new name already means something at one of the uses. */
  private static boolean isNamedNear(
      String name, boolean operand, List<Location> uses, NameSearch search) {
    List<Location> others =
        search.namesakes(name).stream()
            .filter(other -> (other.symbol().kind() == NameTarget.Kind.OPERAND) == operand)
            .map(Occurrence::location)
            .toList();
    for (Location use : uses) {
      int offset = use.start();
      FileIndex file = search.indexOf(use.file());
      if ((!operand && !file.scopeAt(offset).find(name, file.declarations()).isEmpty())
          || (!others.isEmpty()
              && file.statementAt(offset)
                  .map(file::extent)
                  .filter(around -> others.stream().anyMatch(around::contains))
                  .isPresent())) {
        return true;
      }
    }
    return false;
  }
}
