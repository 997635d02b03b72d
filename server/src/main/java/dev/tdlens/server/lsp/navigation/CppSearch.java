package dev.tdlens.server.lsp.navigation;

import dev.tdlens.grammar.cpp.CodeText;
import dev.tdlens.grammar.cpp.CppOutline;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.grammar.text.SourceFile;
import dev.tdlens.grammar.text.Span;
import dev.tdlens.server.lsp.session.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;

/** Finds a name in a backend's C++ as it is now. Comments and strings do not count. */
final class CppSearch {
  private final Snapshot snapshot;
  private final List<SourceFile> files;

  CppSearch(Snapshot snapshot) {
    this.snapshot = snapshot;
    files = snapshot.cppFiles();
  }

  /** Every place that has a name, without its qualifier. */
  List<Location> mentions(CppWord word) {
    return mentions(word, (code, start) -> true);
  }

  /** The same for the names that one multiclass makes, which may be thousands, in one pass. */
  List<Location> mentions(Set<CppWord> words) {
    if (words.size() == 1) {
      return mentions(words.iterator().next());
    }
    List<Location> places = new ArrayList<>();
    for (SourceFile file : files) {
      snapshot.monitor().checkCancelled();
      CodeText code = new CodeText(file);
      String text = code.text();
      for (int at = text.indexOf("::"); at >= 0; at = text.indexOf("::", at + 2)) {
        int start = at;
        while (start > 0 && Character.isJavaIdentifierPart(text.charAt(start - 1))) {
          start--;
        }
        int end = code.endOfName(at);
        if (words.contains(new CppWord(text.substring(start, at), text.substring(at + 2, end)))) {
          places.add(new Location(file, at + 2, end));
        }
      }
    }
    return places;
  }

  private List<Location> mentions(CppWord word, BiPredicate<CodeText, Integer> wanted) {
    List<Location> places = new ArrayList<>();
    for (SourceFile file : filesWith(word.toString())) {
      CodeText code = new CodeText(file);
      code.mentions(word.toString(), code.whole()).stream()
          .filter(found -> wanted.test(code, found.start()))
          .forEach(
              found ->
                  places.add(new Location(file, found.end() - word.name().length(), found.end())));
    }
    return places;
  }

  /** The bodies of the functions of a name, or else their declarations. */
  List<Location> functions(String name) {
    List<Location> bodies = new ArrayList<>();
    List<Location> declarations = new ArrayList<>();
    for (SourceFile file : filesWith(name)) {
      CppOutline outline = CppOutline.of(file);
      outline.functions().stream()
          .filter(function -> function.name().equals(name))
          .forEach(function -> bodies.add(in(file, function.span())));
      outline.signatures().stream()
          .filter(signature -> signature.name().equals(name))
          .forEach(signature -> declarations.add(in(file, signature.span())));
    }
    return bodies.isEmpty() ? declarations : bodies;
  }

  /**
   * Where an enumerator is declared. An opcode that TableGen generates leads to where it is built.
   */
  List<Location> enumerator(CppWord word) {
    List<Location> declared = new ArrayList<>();
    for (SourceFile file : filesWith(word.name())) {
      CppOutline.of(file).variables().stream()
          .filter(each -> each.name().equals(word.name()) && each.owner().equals(word.qualifier()))
          .forEach(
              each ->
                  declared.add(
                      new Location(file, each.offset(), each.offset() + word.name().length())));
    }
    if (!declared.isEmpty()) {
      return declared;
    }
    List<Location> builds = mentions(word, (code, start) -> code.follows(start, "Node("));
    return builds.isEmpty() ? mentions(word) : builds;
  }

  private List<SourceFile> filesWith(String text) {
    snapshot.monitor().checkCancelled();
    return files.stream().filter(file -> file.text().contains(text)).toList();
  }

  private static Location in(SourceFile file, Span span) {
    return new Location(file, span.start(), span.end());
  }
}
