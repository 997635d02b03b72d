package dev.tdlens.server.lsp.rename;

import dev.tdlens.grammar.text.Location;
import dev.tdlens.server.lsp.display.Excerpts;
import dev.tdlens.server.lsp.index.FileIndex;
import dev.tdlens.server.lsp.index.NameSearch;
import dev.tdlens.server.lsp.index.NameTarget;
import dev.tdlens.server.lsp.index.Occurrence;
import dev.tdlens.server.lsp.navigation.Definitions;
import dev.tdlens.server.lsp.session.Snapshot;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What syntax alone shows to stand in the way of a rename, whatever the new name is. */
final class Obstacles {
  private Obstacles() {}

  /** Refuses unless some symbols of one name can be renamed together. */
  static void check(List<NameTarget> symbols, Snapshot snapshot, NameSearch search) {
    for (NameTarget symbol : symbols) {
      Optional<String> obstacle =
          ownedByLlvm(symbol, snapshot)
              .or(() -> ofKind(symbol, snapshot))
              .or(() -> unreadUse(symbol, snapshot, search));
      if (obstacle.isPresent()) {
        throw Renaming.refusal(symbol, obstacle.get());
      }
    }
    if (!symbols.isEmpty() && symbols.get(0).kind() == NameTarget.Kind.FIELD) {
      checkUnambiguous(symbols, search.namesakes(symbols.get(0).name()));
    }
  }

  private static Optional<String> ofKind(NameTarget symbol, Snapshot snapshot) {
    return switch (symbol.kind()) {
      case NAME_PART -> Optional.of("it is a part from which names are put together");
      case COMPOSED_DEF ->
          Optional.of(
              Definitions.of(symbol, snapshot).stream()
                  .findFirst()
                  .map(place -> "it is put together from parts at " + Excerpts.place(place))
                  .orElse("no declaration spells it out"));
      case UNKNOWN_FIELD -> Optional.of("the class that declares this field is not known");
      case FILE, BANG_OPERATOR -> Optional.of("it is not a declared name");
      default -> Optional.empty();
    };
  }

  private static Optional<String> ownedByLlvm(NameTarget symbol, Snapshot snapshot) {
    return symbol.isDeclared() && snapshot.root().belongsToLlvm(symbol.location().file().path())
        ? Optional.of("LLVM's includes declare it, for other users too")
        : Optional.empty();
  }

  private static void checkUnambiguous(List<NameTarget> fields, List<Occurrence> namesakes) {
    Map<Boolean, List<Occurrence>> renamed =
        namesakes.stream()
            .collect(
                Collectors.partitioningBy(use -> fields.stream().anyMatch(use.symbol()::isSame)));
    Set<Location> places =
        renamed.getOrDefault(true, List.of()).stream()
            .map(Occurrence::location)
            .collect(Collectors.toSet());
    for (Occurrence other : renamed.getOrDefault(false, List.of())) {
      if (other.symbol().kind() == NameTarget.Kind.UNKNOWN_FIELD
          || places.contains(other.location())) {
        throw Renaming.refusal(
            fields.get(0),
            "its use at " + Excerpts.place(other.location()) + " may also mean another field");
      }
    }
  }

  /** A use in text that does not parse, or that an #ifdef leaves out, may be mistaken or missed. */
  private static Optional<String> unreadUse(
      NameTarget symbol, Snapshot snapshot, NameSearch search) {
    Pattern word = Pattern.compile("\\b" + symbol.name() + "\\b");
    Optional<Location> reach = reachOf(symbol, search.indexOf(symbol.location().file()));
    for (FileIndex file : search.filesWith(List.of(symbol.name())).toList()) {
      Optional<Location> broken = firstMatch(word, file.broken(), reach);
      if (broken.isPresent()) {
        return Optional.of(
            "the statement at " + Excerpts.place(broken.get()) + " names it and does not parse");
      }
      // A guard leaves out all of a file's later inclusions.
      if (file == search.indexOf(file.file())
          && !snapshot.root().belongsToLlvm(file.file().path())) {
        Optional<Location> inactive = firstMatch(word, file.tokens().inactiveRegions(), reach);
        if (inactive.isPresent()) {
          return Optional.of(
              "it also stands at "
                  + Excerpts.place(inactive.get())
                  + ", which an #ifdef leaves out");
        }
      }
    }
    return Optional.empty();
  }

  private static Optional<Location> firstMatch(
      Pattern word, List<Location> stretches, Optional<Location> reach) {
    return stretches.stream()
        .filter(stretch -> reach.map(within -> within.contains(stretch)).orElse(true))
        .flatMap(
            stretch ->
                word.matcher(stretch.file().text())
                    .region(stretch.start(), stretch.end())
                    .results()
                    .map(found -> new Location(stretch.file(), found.start(), found.end())))
        .findFirst();
  }

  /** For a local name, the outermost statement around it. */
  private static Optional<Location> reachOf(NameTarget symbol, FileIndex file) {
    boolean local =
        switch (symbol.kind()) {
          case OPERAND, PARAMETER -> true;
          case VARIABLE -> !file.declarations().values().containsKey(symbol.name());
          default -> false;
        };
    return file.statementsAt(symbol.location().start()).stream()
        .findFirst()
        .filter(outermost -> local)
        .map(file::extent);
  }
}
