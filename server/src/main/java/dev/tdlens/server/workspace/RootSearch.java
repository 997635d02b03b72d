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
import java.util.function.Predicate;
import java.util.stream.Collectors;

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
    Root configured = configurator.configure(root);
    return isRoot(root) ? configured : configured.with(loans(configured));
  }

  /** What the backends nearby, and failing them LLVM's includes, have that a file may need. */
  private List<Loan> loans(Root root) {
    Path file = root.path();
    IncludeClosure own = closure(file);
    boolean llvm = root.belongsToLlvm(file);
    if (!llvm && own.declares(IncludeClosure.TARGET_CLASS)) {
      return List.of();
    }
    Set<String> words = new HashSet<>();
    own.files()
        .keySet()
        .forEach(part -> read(part).map(RootSearch::wordsOf).ifPresent(words::addAll));
    words.removeIf(own::declares);
    List<Loan> loans = new ArrayList<>();
    for (Path backend :
        innermostFirst(candidatesNear(file).stream().filter(this::isRoot).toList())) {
      loans.add(new Loan(backend, among(words, closure(backend)::declares)));
    }
    // A file with includes of its own may be of another kind, such as MLIR's, with its own Pat.
    if (llvm || own.files().size() == 1) {
      Path target = root.llvmFolder().resolve("Target/Target.td");
      IncludeClosure basics = readClosure(target, root.options().includeDirs());
      loans.add(new Loan(target, among(words, llvm ? basics::declares : basics::declaresClass)));
    }
    return loans.stream().filter(loan -> !loan.words().isEmpty()).toList();
  }

  private static Set<String> among(Set<String> words, Predicate<String> declared) {
    return words.stream().filter(declared).collect(Collectors.toSet());
  }

  private static Set<String> wordsOf(SourceFile file) {
    Set<String> found = new HashSet<>();
    Skimmer words = new Skimmer(file.text(), 0);
    for (char kind = words.next(); kind != Skimmer.END; kind = words.next()) {
      if (kind == Skimmer.WORD) {
        found.add(words.word());
      }
    }
    return found;
  }

  Path rootOf(Path file) {
    return isRoot(file) ? file : rootsOf(file).get(0);
  }

  boolean includes(Path root, Path file) {
    return closure(root).contains(file);
  }

  /** Every root that holds the file, the default first. */
  List<Path> rootsOf(Path file) {
    List<Path> includers = new ArrayList<>();
    for (Path candidate : candidatesNear(file)) {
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
      if (!isRoot(root)
          && roots.stream()
              .anyMatch(other -> !other.equals(root) && closure(other).contains(root))) {
        roots.remove(root);
      }
    }
    return List.copyOf(roots);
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
    return wordsOf(file).stream()
        .anyMatch(word -> lenders.declares(word) && !closure(file.path()).declares(word));
  }

  boolean isRoot(Path file) {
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

  private Set<Path> candidatesNear(Path file) {
    return candidatesByFolder.computeIfAbsent(Folders.of(file), this::candidates);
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
        || configurator.configure(root).options().includeDirs().contains(folder)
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
    return closures.computeIfAbsent(
        root, key -> readClosure(key, configurator.configure(key).options().includeDirs()));
  }

  private IncludeClosure readClosure(Path root, List<Path> includeDirs) {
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
