package dev.tdlens.server.lsp.index;

import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.grammar.text.SourceFile;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Searches all text that can see a declaration: the files of the root at hand, and those that other
 * roots add to them. A file is read as part of the first root that has it.
 */
public final class NameSearch {
  private final List<ProgramIndex> roots = new ArrayList<>();
  private final Map<SourceFile, ProgramIndex> readers = new LinkedHashMap<>();
  private final SourceFile atHand;
  private final Vocabulary vocabulary;
  private final Monitor monitor;

  public NameSearch(
      SourceFile atHand,
      ProgramIndex own,
      List<ProgramIndex> others,
      Vocabulary vocabulary,
      Monitor monitor) {
    this.atHand = atHand;
    this.vocabulary = vocabulary;
    this.monitor = monitor;
    roots.add(own);
    roots.addAll(others);
    for (ProgramIndex root : roots) {
      root.program().files().forEach(file -> readers.putIfAbsent(file, root));
    }
  }

  /** The root at hand, and then the others. */
  public List<ProgramIndex> roots() {
    return List.copyOf(roots);
  }

  /** Tells whether the request is still wanted. */
  public Monitor monitor() {
    return monitor;
  }

  /** The global names of each root. */
  public Stream<Declarations> declarations() {
    return roots.stream().map(ProgramIndex::declarations);
  }

  /** The index of a file in which something was found. */
  public FileIndex indexOf(SourceFile file) {
    return Objects.requireNonNull(readers.get(file)).file(file.path()).orElseThrow();
  }

  /**
   * The files that may hold one of some words, each in every inclusion. No other is indexed. The
   * file at hand always may, since in half-typed text a name can be less than a word.
   */
  public Stream<FileIndex> filesWith(Collection<String> words) {
    return readers.entrySet().stream()
        .filter(
            reader ->
                reader.getKey() == atHand
                    || words.stream().anyMatch(word -> vocabulary.mayHold(reader.getKey(), word)))
        .flatMap(
            reader -> {
              monitor.checkCancelled();
              return reader.getValue().inclusions(reader.getKey().path());
            });
  }

  /** The occurrences that pass a test, in the files that may hold one of some words. */
  public List<Occurrence> find(Collection<String> words, Predicate<NameTarget> wanted) {
    List<Occurrence> found = new ArrayList<>();
    for (FileIndex file : filesWith(words).toList()) {
      for (Occurrence occurrence : file.occurrences()) {
        if (wanted.test(occurrence.symbol())) {
          found.add(occurrence);
        }
      }
    }
    return found;
  }

  /** The occurrences of a name, in all its meanings. */
  public List<Occurrence> namesakes(String name) {
    return find(List.of(name), symbol -> symbol.name().equals(name));
  }
}
