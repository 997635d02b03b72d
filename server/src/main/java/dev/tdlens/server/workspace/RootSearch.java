package dev.tdlens.server.workspace;

import dev.tdlens.grammar.text.SourceFile;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;

/** Answers one question about roots from the outlines of the files nearby. */
final class RootSearch {
  /** How many folders, from a file's own upwards, are searched for files that include it. */
  private static final int LEVELS = 3;

  private final Sources sources;
  private final Configurator configurator;
  private final Function<SourceFile, Outline> outlines;
  private final Map<Path, Optional<SourceFile>> reads = new HashMap<>();
  private final Map<Path, IncludeClosure> closures = new HashMap<>();
  private final Map<Path, Boolean> targets = new HashMap<>();
  private final Map<Path, Set<Path>> candidatesByFolder = new HashMap<>();

  RootSearch(Sources sources, Configurator configurator, Function<SourceFile, Outline> outlines) {
    this.sources = sources;
    this.configurator = configurator;
    this.outlines = outlines;
  }

  Root configure(Path root) {
    return configurator.configure(root);
  }

  Path rootOf(Path file) {
    return isRoot(file) ? file : rootsOf(file).get(0);
  }

  /** Every root that holds the file, the default first. */
  List<Path> rootsOf(Path file) {
    List<Path> includers = new ArrayList<>();
    for (Path candidate : candidatesByFolder.computeIfAbsent(Folders.of(file), this::candidates)) {
      if (!candidate.equals(file) && closure(candidate).contains(file)) {
        includers.add(candidate);
      }
    }
    List<Path> roots = innermostFirst(includers.stream().filter(this::isRoot).toList());
    if (isRoot(file)) {
      roots.add(0, file);
    } else if (roots.isEmpty()) {
      roots = innermostFirst(includers.stream().filter(root -> completes(root, file)).toList());
    }
    return roots.isEmpty() ? List.of(file) : roots;
  }

  /** The roots of the files in and below a folder, none of them twice and none in vain. */
  List<Path> rootsIn(Path folder) {
    SortedSet<Path> roots = new TreeSet<>();
    for (Path below : Folders.downFrom(folder)) {
      descriptionsIn(below).forEach(file -> roots.add(rootOf(file)));
    }
    for (Path root : List.copyOf(roots)) {
      if (!isRoot(root) && roots.stream().anyMatch(other -> makesNeedless(other, root))) {
        roots.remove(root);
      }
    }
    return List.copyOf(roots);
  }

  /**
   * Whether checking one root covers a file with no target, or shows it to be a fragment that the
   * backend beside it no longer includes.
   */
  private boolean makesNeedless(Path root, Path file) {
    return !root.equals(file)
        && (closure(root).contains(file)
            || (file.startsWith(Folders.of(root))
                && definesTarget(root)
                && outlineIncludesNothing(file)
                && leansOn(root, file)));
  }

  /** Whether an includer has what a file with no target lacks. */
  private boolean completes(Path root, Path file) {
    if (!closure(root).standsAlone()) {
      return false;
    }
    return !closure(file).standsAlone()
        || read(file).filter(source -> borrows(source, root)).isPresent();
  }

  /** Whether a file uses a name that only another of a root's includes declares. */
  private boolean borrows(SourceFile file, Path root) {
    Map<Path, Outline> others = new HashMap<>(closure(root).files());
    others.remove(root);
    others.keySet().removeAll(closure(file.path()).files().keySet());
    IncludeClosure lenders = new IncludeClosure(others);
    Set<String> seen = new HashSet<>();
    Skimmer words = new Skimmer(file.text(), 0);
    for (char kind = words.next(); kind != Skimmer.END; kind = words.next()) {
      String word = kind == Skimmer.WORD ? words.word() : "";
      if (seen.add(word) && lenders.declares(word) && !closure(file.path()).declares(word)) {
        return true;
      }
    }
    return false;
  }

  private boolean outlineIncludesNothing(Path file) {
    return read(file).map(source -> outlines.apply(source).includes().isEmpty()).orElse(true);
  }

  private boolean leansOn(Path root, Path file) {
    Map<Path, Outline> both = new HashMap<>(closure(root).files());
    both.putAll(closure(file).files());
    return !closure(file).standsAlone() && new IncludeClosure(both).standsAlone();
  }

  private boolean isRoot(Path file) {
    return configurator.settings(Folders.of(file)).roots().contains(file) || definesTarget(file);
  }

  private boolean definesTarget(Path file) {
    return targets.computeIfAbsent(
        file,
        key -> read(key).filter(this::namesTarget).isPresent() || closure(key).definesTarget());
  }

  /** Spares the usual root the reading of its includes. */
  private boolean namesTarget(SourceFile file) {
    return outlines.apply(file).instantiated().contains(IncludeClosure.TARGET_CLASS);
  }

  /**
   * Orders roots by how many of the others they include. Among equals, one that is named after its
   * folder comes first, and otherwise they keep the order of the search.
   */
  private List<Path> innermostFirst(List<Path> roots) {
    List<Path> sorted = new ArrayList<>(roots);
    sorted.sort(
        Comparator.comparingLong(
                (Path root) -> roots.stream().filter(closure(root)::contains).count())
            .thenComparing(root -> !configurator.settings(Folders.of(root)).roots().contains(root))
            .thenComparing(root -> !root.endsWith(Folders.nameOf(Folders.of(root)) + ".td")));
    return sorted;
  }

  private Set<Path> candidates(Path folder) {
    Set<Path> candidates = new LinkedHashSet<>(configurator.settings(folder).roots());
    List<Path> near = Folders.upFrom(folder).stream().limit(LEVELS).toList();
    Path reach = near.get(Math.min(1, near.size() - 1));
    for (Path above : near) {
      // A build of all LLVM declares hundreds of roots; only those close by are worth reading.
      configurator.declaredRoots(above).stream()
          .filter(root -> root.startsWith(reach) || Folders.of(root).equals(above))
          .filter(root -> mayReach(root, folder))
          .forEach(candidates::add);
      candidates.addAll(descriptionsIn(above));
    }
    return candidates;
  }

  /** Whether a root stands above a folder, or names it in one of its own includes. */
  private boolean mayReach(Path root, Path folder) {
    String name = Folders.nameOf(folder);
    return folder.startsWith(Folders.of(root))
        || configure(root).options().includeDirs().contains(folder)
        || read(root).stream()
            .flatMap(file -> outlines.apply(file).includes().stream())
            .anyMatch(include -> include.contains(name + "/"));
  }

  private List<Path> descriptionsIn(Path folder) {
    return sources.list(folder).stream()
        .filter(file -> Folders.nameOf(file).endsWith(".td"))
        .map(Sources::canonical)
        .toList();
  }

  private IncludeClosure closure(Path root) {
    return closures.computeIfAbsent(root, this::readClosure);
  }

  private IncludeClosure readClosure(Path root) {
    List<Path> includeDirs = configure(root).options().includeDirs();
    Map<Path, Outline> files = new HashMap<>();
    Deque<SourceFile> waiting = new ArrayDeque<>();
    read(root).ifPresent(waiting::add);
    while (!waiting.isEmpty()) {
      SourceFile file = waiting.remove();
      Outline outline = outlines.apply(file);
      if (files.put(file.path(), outline) == null) {
        outline.includes().forEach(name -> include(name, includeDirs).ifPresent(waiting::add));
      }
    }
    return new IncludeClosure(files);
  }

  private Optional<SourceFile> include(String name, List<Path> includeDirs) {
    for (Path dir : includeDirs) {
      Optional<SourceFile> file = BuildFiles.resolve(dir, name).flatMap(this::read);
      if (file.isPresent()) {
        return file;
      }
    }
    return Optional.empty();
  }

  private Optional<SourceFile> read(Path path) {
    return reads.computeIfAbsent(path, sources::read);
  }
}
