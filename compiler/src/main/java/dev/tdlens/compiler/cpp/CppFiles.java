package dev.tdlens.compiler.cpp;

import dev.tdlens.compiler.source.SourceProvider;
import dev.tdlens.compiler.thread.Workers;
import dev.tdlens.grammar.cpp.CppFunction;
import dev.tdlens.grammar.cpp.CppOutline;
import dev.tdlens.grammar.text.SourceFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the C++ beside a root, and keeps what it learnt of each file until the file changes. */
final class CppFiles {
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
      holdsSelector = holdsSelector(file);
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

  private Map<Path, Entry> known = Map.of();

  CppFiles fork() {
    CppFiles fork = new CppFiles();
    fork.known = known;
    return fork;
  }

  private static boolean isWanted(Path path) {
    return WANTED.matcher(String.valueOf(path.getFileName())).matches();
  }

  /**
   * The files as they are now; the same entries for those that have not changed. Another core
   * starts on the new ones.
   */
  List<Entry> beside(Path root, SourceProvider sources) {
    Path folder = folderOf(root);
    Map<Path, Entry> current = new HashMap<>();
    Set<Entry> entries = new LinkedHashSet<>();
    for (Path path : sources.list(folder)) {
      if (isWanted(path)) {
        add(path, sources, current, entries);
      }
    }
    if (!entries.isEmpty() && entries.stream().noneMatch(entry -> entry.holdsSelector)) {
      addSelector(folder, sources, current, entries);
    }
    for (Entry entry : List.copyOf(entries)) {
      entry.helpers.forEach(name -> add(folder.resolve(name), sources, current, entries));
    }
    known = current;
    return List.copyOf(entries);
  }

  /** The rest of the C++ beside a root, given the files that {@link #beside} found. */
  static OtherFiles others(Path root, SourceProvider sources, List<Entry> found) {
    return new OtherFiles(sources, folderOf(root), found.stream().map(Entry::file).toList());
  }

  private static Path folderOf(Path root) {
    return root.toAbsolutePath().resolveSibling("");
  }

  /** Looks for the selector in files that do not have the usual name. */
  private void addSelector(
      Path folder, SourceProvider sources, Map<Path, Entry> current, Set<Entry> entries) {
    for (Path path : sources.list(folder)) {
      if (path.toString().endsWith(".cpp")
          && sources.read(path).filter(CppFiles::holdsSelector).isPresent()) {
        add(path, sources, current, entries);
      }
    }
  }

  /** The selector's class includes the table that TableGen generates. */
  private static boolean holdsSelector(SourceFile file) {
    return file.text().contains("GenDAGISel.inc");
  }

  private void add(
      Path path, SourceProvider sources, Map<Path, Entry> current, Set<Entry> entries) {
    SourceFile file = current.containsKey(path) ? null : sources.read(path).orElse(null);
    if (file != null) {
      Entry old = known.get(path);
      Entry entry = old != null && old.file == file ? old : new Entry(file);
      if (entry != old) {
        Workers.prefetch(entry::readAhead);
      }
      current.put(path, entry);
      entries.add(entry);
    }
  }
}
