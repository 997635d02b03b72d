package dev.tdlens.server.lsp.navigation;

import dev.tdlens.compiler.record.Def;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.server.lsp.index.Cursor;
import dev.tdlens.server.lsp.index.NameTarget;
import dev.tdlens.server.lsp.index.Occurrence;
import dev.tdlens.server.lsp.session.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Leads from a description into the backend's C++, and from that C++ back to the defs. */
public record CppLinks(Snapshot snapshot) {
  /** Where the name at an offset is defined, if that is in a string or a code block. */
  List<Location> definitionsAt(int offset) {
    CppWord word = wordAt(offset).orElse(null);
    if (word == null) {
      return List.of();
    } else if (isFunction(word, offset)) {
      return new CppSearch(snapshot).functions(word.name());
    }
    List<Location> defs =
        definitionsOf(word, def -> !def.isA("SDNode") || !madeAt(offset).contains(def));
    return !defs.isEmpty() || word.qualifier().isEmpty()
        ? defs
        : new CppSearch(snapshot).enumerator(word);
  }

  /** Where the C++ has the name at an offset, if that is in a string or a code block. */
  List<Location> referencesAt(int offset) {
    return wordAt(offset)
        .flatMap(
            word ->
                isFunction(word, offset)
                    ? Optional.of(new CppWord("", word.name()))
                    : Optional.of(word).filter(each -> !each.qualifier().isEmpty()))
        .map(word -> new CppSearch(snapshot).mentions(word))
        .orElse(List.of());
  }

  /** Where the C++ names some defs. */
  List<Location> referencesTo(Stream<Def> defs) {
    Set<CppWord> words =
        snapshot.records().stream()
            .flatMap(records -> defs.flatMap(def -> new CppNames(records).of(def).stream()))
            .collect(Collectors.toSet());
    return words.isEmpty() ? List.of() : new CppSearch(snapshot).mentions(words);
  }

  /** The defs that a name in C++ stands for. */
  public List<Location> definitionsOf(CppWord word) {
    return definitionsOf(word, def -> true);
  }

  private List<Location> definitionsOf(CppWord word, Predicate<Def> wanted) {
    return defsNamed(word).stream()
        .filter(wanted)
        .flatMap(def -> Definitions.of(def, snapshot).stream())
        .distinct()
        .toList();
  }

  /** The places in the description and in the C++ that use what a name in C++ stands for. */
  public List<Location> referencesOf(CppWord word, boolean withDeclaration) {
    List<Location> places = new ArrayList<>(withDeclaration ? definitionsOf(word) : List.of());
    List<Def> defs = defsNamed(word);
    for (Def def : defs) {
      snapshot
          .searchFor(def)
          .find(Set.of(def.name()), symbol -> isDef(symbol) && symbol.name().equals(def.name()))
          .stream()
          .filter(use -> use.role() != Occurrence.Role.DECLARES)
          .forEach(use -> places.add(use.location()));
    }
    places.addAll(referencesTo(defs.stream()));
    return places.stream().distinct().toList();
  }

  static boolean isDef(NameTarget symbol) {
    return symbol.kind() == NameTarget.Kind.DEF || symbol.kind() == NameTarget.Kind.COMPOSED_DEF;
  }

  private List<Def> defsNamed(CppWord word) {
    return snapshot
        .records()
        .map(records -> new CppNames(records).defsNamed(word))
        .orElse(List.of());
  }

  /** A class may put the namespace before the opcode that a def gives it, as in {@code "CALL"}. */
  private Optional<CppWord> wordAt(int offset) {
    if (!Cursor.at(snapshot.file().tokens(), offset).isInString()) {
      return Optional.empty();
    }
    return CppWord.at(snapshot.file().file().text(), offset)
        .map(
            word ->
                madeAt(offset).stream()
                    .filter(def -> def.isA("SDNode") && word.qualifier().isEmpty())
                    .flatMap(def -> new CppNames(snapshot.records().orElseThrow()).of(def).stream())
                    .filter(opcode -> opcode.name().equals(word.name()))
                    .findFirst()
                    .orElse(word));
  }

  private List<Def> madeAt(int offset) {
    return snapshot.file().statementAt(offset).map(snapshot::madeBy).orElse(List.of());
  }

  /** A mnemonic may be spelt like a function, so a bare word counts only if some def calls it. */
  private boolean isFunction(CppWord word, int offset) {
    return CppWord.isCalledAt(snapshot.file().file().text(), offset)
        || snapshot
            .records()
            .filter(records -> new CppNames(records).isCalled(word.name()))
            .isPresent();
  }
}
