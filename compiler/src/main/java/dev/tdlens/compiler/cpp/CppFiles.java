package dev.tdlens.compiler.cpp;

import dev.tdlens.compiler.source.SourceProvider;
import dev.tdlens.compiler.thread.Workers;
import dev.tdlens.grammar.cpp.CppFunction;
import dev.tdlens.grammar.cpp.CppOutline;
import dev.tdlens.grammar.text.SourceFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the C++ beside a root, and keeps what it learnt of each file until the file changes. */
final class CppFiles {
  private static final Pattern CODE = Pattern.compile(".*\\.(cpp|cc|h|hpp|def|inc)");
  private static final Pattern WANTED =
      Pattern.compile("\\w*(ISelLowering|ISelDAGToDAG|Subtarget)\\w*\\.(cpp|h)");

  /** The headers in which backends keep the helpers that their predicates call. */
  private static final Pattern HELPERS =
      Pattern.compile("#\\h*include\\h*\"((?:MCTargetDesc/|Utils/)?\\w+\\.h)\"");

  /** One version of a file. Its outline is made by whoever needs it first. */
  static final class Entry {
    private final SourceFile file;
    private final List<String> helpers = new ArrayList<>();
    private final boolean holdsSelector;
    private @Nullable CppOutline outline;

    private Entry(SourceFile file) {
      this.file = file;
      // The selector's class includes the table that TableGen generates.
      holdsSelector = file.text().contains("GenDAGISel.inc");
      Matcher include = HELPERS.matcher(file.text());
      for (int at = file.text().indexOf('#'); at >= 0; ) {
        if (include.region(at, file.text().length()).lookingAt()) {
          helpers.add(include.group(1));
        }
        at = file.text().indexOf('#', at + 1);
      }
    }

    SourceFile file() {
      return file;
    }

    /** Does what needs no records: the outline, and the syntax of the constructors. */
    private void readAhead() {
      outline().functions().stream()
          .filter(function -> function.owner().equals(function.name()))
          .forEach(CppFunction::body);
    }

    synchronized CppOutline outline() {
      if (outline == null) {
        outline = CppOutline.of(file);
      }
      return outline;
    }
  }

  /**
   * The C++ beside a root.
   *
   * @param usual the lowering, the selector and the subtarget, with the headers that they include
   * @param others the rest of the folder
   */
  record Found(List<Entry> usual, List<Entry> others) {
    static final Found NONE = new Found(List.of(), List.of());
  }

  private Map<Path, Entry> known = Map.of();

  CppFiles fork() {
    CppFiles fork = new CppFiles();
    fork.known = known;
    return fork;
  }

  private static boolean isCode(Path path) {
    return CODE.matcher(path.toString()).matches();
  }

  private static boolean isWanted(Path path) {
    return WANTED.matcher(String.valueOf(path.getFileName())).matches();
  }

  /**
   * The files as they are now; the same entries for those that have not changed. Another core
   * starts on the new ones.
   */
  Found beside(Path root, SourceProvider sources) {
    Path folder = root.toAbsolutePath().resolveSibling("");
    Map<Path, Entry> current = new HashMap<>();
    Set<Entry> usual = new LinkedHashSet<>();
    Set<Entry> others = new LinkedHashSet<>();
    for (Path path : sources.list(folder)) {
      if (isCode(path)) {
        add(path, sources, current, isWanted(path) ? usual : others);
      }
    }
    if (!usual.isEmpty() && usual.stream().noneMatch(entry -> entry.holdsSelector)) {
      others.stream().filter(entry -> entry.holdsSelector).forEach(usual::add);
    }
    for (Entry entry : List.copyOf(usual)) {
      entry.helpers.forEach(name -> add(folder.resolve(name), sources, current, usual));
    }
    others.removeAll(usual);
    Set<Entry> old = new HashSet<>(known.values());
    usual.stream()
        .filter(entry -> !old.contains(entry))
        .forEach(entry -> Workers.prefetch(entry::readAhead));
    known = current;
    return new Found(List.copyOf(usual), List.copyOf(others));
  }

  private void add(
      Path path, SourceProvider sources, Map<Path, Entry> current, Set<Entry> entries) {
    sources
        .read(path)
        .map(file -> current.computeIfAbsent(path, unseen -> entryOf(path, file)))
        .ifPresent(entries::add);
  }

  private Entry entryOf(Path path, SourceFile file) {
    Entry old = known.get(path);
    return old != null && old.file == file ? old : new Entry(file);
  }
}
