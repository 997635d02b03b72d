package dev.tdlens.server.lsp.edit;

import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.Type;
import dev.tdlens.grammar.antlr.TableGenParser;
import dev.tdlens.grammar.parse.PreprocessorHost;
import dev.tdlens.grammar.parse.Tokens;
import dev.tdlens.grammar.syntax.Statement;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.grammar.text.SourceFile;
import dev.tdlens.server.lsp.display.Excerpts;
import dev.tdlens.server.lsp.index.Declarations;
import dev.tdlens.server.lsp.index.FileIndex;
import dev.tdlens.server.lsp.index.NameSearch;
import dev.tdlens.server.lsp.index.NameSpelling;
import dev.tdlens.server.lsp.index.NameTarget;
import dev.tdlens.server.lsp.index.Occurrence;
import dev.tdlens.server.lsp.index.OperandNames;
import dev.tdlens.server.lsp.navigation.Definitions;
import dev.tdlens.server.lsp.protocol.Ranges;
import dev.tdlens.server.lsp.protocol.Refusal;
import dev.tdlens.server.lsp.session.Snapshot;
import dev.tdlens.server.workspace.Finding;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.lsp4j.Range;

/** Renames a name in every root that can see it, or says why that cannot be done safely. */
public final class Rename {
  private Rename() {}

  /** Nothing where there is no name; a {@link Refusal} where it cannot be renamed. */
  public static Optional<Range> prepare(Snapshot snapshot, int offset) {
    Optional<Occurrence> here = snapshot.file().occurrenceAt(offset);
    here.ifPresent(name -> uses(name.symbol(), snapshot, snapshot.searchFor(name.symbol())));
    return here.map(name -> Ranges.of(name.location()));
  }

  public static Optional<List<Finding.Edit>> edits(Snapshot snapshot, int offset, String typed) {
    return snapshot.file().occurrenceAt(offset).map(here -> edits(here.symbol(), typed, snapshot));
  }

  private static List<Finding.Edit> edits(NameTarget symbol, String typed, Snapshot snapshot) {
    boolean operand = symbol.kind() == NameTarget.Kind.OPERAND;
    String name = operand && typed.startsWith("$") ? typed.substring(1) : typed;
    Tokens tokens =
        Tokens.scan(
            new SourceFile(Path.of(""), operand ? "$" + name : name), PreprocessorHost.NONE);
    int wanted = operand ? TableGenParser.VARIABLE : TableGenParser.ID;
    if (tokens.kind(0) != wanted || !tokens.word(0).equals(name) || name.equals("NAME")) {
      throw new Refusal("'" + typed + "' is not a name that TableGen allows here.");
    }
    NameSearch search = snapshot.searchFor(symbol);
    List<Occurrence> uses = uses(symbol, snapshot, search);
    if (!name.equals(symbol.name()) && isTaken(name, symbol, uses, snapshot, search)) {
      throw new Refusal("'" + name + "' is already in use.");
    }
    return uses.stream()
        .map(Occurrence::location)
        .distinct()
        .map(at -> new Finding.Edit(at, name))
        .toList();
  }

  private static List<Occurrence> uses(NameTarget symbol, Snapshot snapshot, NameSearch search) {
    refuse(
        symbol, ownedByLlvm(symbol, snapshot).or(() -> obstacleOfKind(symbol, snapshot, search)));
    List<Occurrence> namesakes = search.namesakes(symbol.name());
    List<Occurrence> uses = namesakes.stream().filter(use -> use.symbol().isSame(symbol)).toList();
    refuse(symbol, ambiguousUse(symbol, uses, namesakes).or(() -> unreadUse(symbol, search)));
    return uses;
  }

  private static void refuse(NameTarget symbol, Optional<String> obstacle) {
    if (obstacle.isPresent()) {
      throw new Refusal("'" + symbol.name() + "' cannot be renamed: " + obstacle.get() + ".");
    }
  }

  private static Optional<String> obstacleOfKind(
      NameTarget symbol, Snapshot snapshot, NameSearch search) {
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
      case DEF ->
          lookedUpByParts(symbol, snapshot, search)
              .or(() -> partOfOtherNames(symbol, snapshot, search));
      case OPERAND -> sharedOperand(symbol, snapshot);
      default -> Optional.empty();
    };
  }

  private static Optional<String> ownedByLlvm(NameTarget symbol, Snapshot snapshot) {
    return symbol.isDeclared() && snapshot.root().belongsToLlvm(symbol.location().file().path())
        ? Optional.of("LLVM's includes declare it, for other users too")
        : Optional.empty();
  }

  private static Optional<String> lookedUpByParts(
      NameTarget def, Snapshot snapshot, NameSearch search) {
    List<String> parents = def.type() instanceof Type.RecordOf type ? type.classes() : List.of();
    boolean quoted = isQuotedElsewhere(def, search);
    return search
        .nameLookups()
        .filter(lookup -> snapshot.declarations().derives(parents, lookup.className()))
        .filter(
            lookup ->
                lookup.allowsAnyName() ? quoted : lookup.names().matcher(def.name()).matches())
        .findFirst()
        .map(lookup -> "it may be put together from parts at " + Excerpts.place(lookup.location()));
  }

  /** A def that is pasted gives its name to other defs, or to the names that they are found by. */
  private static Optional<String> partOfOtherNames(
      NameTarget def, Snapshot snapshot, NameSearch search) {
    List<String> parents = def.type() instanceof Type.RecordOf type ? type.classes() : List.of();
    List<Location> pastes =
        search
            .nameSpellings()
            .filter(paste -> !paste.classes().isEmpty())
            .filter(
                paste ->
                    paste.classes().stream()
                        .allMatch(name -> snapshot.declarations().derives(parents, name)))
            .map(NameSpelling::location)
            .toList();
    if (pastes.isEmpty()) {
      return Optional.empty();
    }
    if (isQuotedElsewhere(def, search)) {
      return Optional.of(
          "it may be turned into text at "
              + Excerpts.place(pastes.get(0))
              + ", and a string spells it");
    }
    if (snapshot.records().isEmpty()) {
      return Optional.of("it may go into other names, and the records are still being evaluated");
    }
    Optional<Location> inLookup =
        pastes.stream()
            .filter(
                paste ->
                    search.indexOf(paste.file()).nameLookups().stream()
                        .anyMatch(lookup -> lookup.location().contains(paste)))
            .findFirst();
    return snapshot.records().get().all().stream()
        .filter(other -> !other.isAnonymous() && other.name().contains(def.name()))
        .filter(other -> !snapshot.root().belongsToLlvm(other.span().anchor().path()))
        .map(Def::name)
        .filter(name -> !name.equals(def.name()))
        .filter(name -> inLookup.isPresent() || !snapshot.declarations().values().containsKey(name))
        .min(Comparator.comparingInt(String::length))
        .map(
            name ->
                "it may be pasted into the name '"
                    + name
                    + "', as at "
                    + Excerpts.place(inLookup.orElse(pastes.get(0))));
  }

  /** Whether the name is handed on as a string, other than to a cast of its own. */
  private static boolean isQuotedElsewhere(NameTarget def, NameSearch search) {
    Pattern quoted = Pattern.compile("(?<!>\\()\"" + def.name() + "\"");
    return search
        .filesWith(List.of(def.name()))
        .map(FileIndex::file)
        .filter(file -> file.text().contains('"' + def.name() + '"'))
        .flatMap(
            file ->
                quoted
                    .matcher(file.text())
                    .results()
                    .map(m -> new Location(file, m.start(), m.end())))
        .anyMatch(place -> !def.extent().contains(place));
  }

  /** Classes and enclosing lets reach a record's operands by name, and so may their other users. */
  private static Optional<String> sharedOperand(NameTarget operand, Snapshot snapshot) {
    Location declared = operand.location();
    List<Statement> path =
        declared.file() == snapshot.file().file()
            ? snapshot.file().statementsAt(declared.start())
            : List.of();
    if (path.isEmpty() || !(path.get(path.size() - 1) instanceof Statement.DefDecl def)) {
      return Optional.of("other records may use this operand by name");
    }
    Pattern mention = Pattern.compile("\\$\\{?" + operand.name() + "\\b");
    return Stream.concat(
            path.stream().filter(Statement.Let.class::isInstance),
            OperandNames.ancestors(Declarations.parentNames(def), snapshot.declarations()).stream())
        .map(other -> snapshot.file().locate(other.span()))
        .filter(other -> mention.matcher(other.text()).find())
        .findFirst()
        .map(other -> "it is also named at " + Excerpts.place(other) + ", for other records too");
  }

  private static Optional<String> ambiguousUse(
      NameTarget symbol, List<Occurrence> uses, List<Occurrence> namesakes) {
    Set<Location> places = uses.stream().map(Occurrence::location).collect(Collectors.toSet());
    return namesakes.stream()
        .filter(other -> symbol.kind() == NameTarget.Kind.FIELD && !other.symbol().isSame(symbol))
        .filter(
            other ->
                other.symbol().kind() == NameTarget.Kind.UNKNOWN_FIELD
                    || places.contains(other.location()))
        .findFirst()
        .map(
            other ->
                "its use at " + Excerpts.place(other.location()) + " may also mean another field");
  }

  /** A use in a statement that does not parse may be mistaken or missed. */
  private static Optional<String> unreadUse(NameTarget symbol, NameSearch search) {
    Pattern word = Pattern.compile("\\b" + symbol.name() + "\\b");
    Optional<Location> reach = reachOf(symbol, search.indexOf(symbol.location().file()));
    return search
        .filesWith(List.of(symbol.name()))
        .flatMap(file -> file.broken().stream())
        .filter(place -> reach.map(within -> within.contains(place)).orElse(true))
        .filter(place -> word.matcher(place.text()).find())
        .findFirst()
        .map(place -> "the statement at " + Excerpts.place(place) + " names it and does not parse");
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

  private static boolean isTaken(
      String name, NameTarget symbol, List<Occurrence> uses, Snapshot snapshot, NameSearch search) {
    Stream<Declarations> roots = search.declarations();
    return switch (symbol.kind()) {
      case CLASS, TYPE_ALIAS ->
          roots.anyMatch(all -> all.classes().containsKey(name) || all.aliases().containsKey(name));
      case MULTICLASS -> roots.anyMatch(all -> all.multiclasses().containsKey(name));
      case OPERAND -> isNamedNear(name, true, uses, search);
      default ->
          roots.anyMatch(all -> all.values().containsKey(name))
              || snapshot.def(name).isPresent()
              || isNamedNear(name, false, uses, search);
    };
  }

  /** Whether the new name already means something at one of the uses. */
  private static boolean isNamedNear(
      String name, boolean operand, List<Occurrence> uses, NameSearch search) {
    List<Location> others =
        search.namesakes(name).stream()
            .filter(other -> (other.symbol().kind() == NameTarget.Kind.OPERAND) == operand)
            .map(Occurrence::location)
            .toList();
    for (Occurrence use : uses) {
      int offset = use.location().start();
      FileIndex file = search.indexOf(use.location().file());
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
