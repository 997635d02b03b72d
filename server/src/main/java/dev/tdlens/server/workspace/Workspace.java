package dev.tdlens.server.workspace;

import dev.tdlens.grammar.text.SourceFile;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Finds roots and their compile options. Each answer reflects the files as they are now, and takes
 * some milliseconds. Any thread may call it. A faulty settings file raises {@link
 * WorkspaceException}.
 */
public final class Workspace {
  private final Sources sources;
  private final Flags flags;
  private final Supplier<List<Path>> installations;
  private final Map<SourceFile, Outline> outlines =
      Collections.synchronizedMap(new WeakHashMap<>());

  public Workspace(Sources sources, Flags flags) {
    this(sources, flags, Installations::includeFolders);
  }

  Workspace(Sources sources, Flags flags, Supplier<List<Path>> installations) {
    this.sources = sources;
    this.flags = flags;
    this.installations = installations;
  }

  public Sources sources() {
    return sources;
  }

  /**
   * The innermost file that includes this one and, with its includes, defines a Target. Where there
   * is none, a file is its own root, unless it uses names that only an includer provides.
   */
  public Root rootOf(Path file) {
    RootSearch search = search();
    return search.configure(search.rootOf(Sources.canonical(file)));
  }

  /** Every root that a file can be analysed in, starting with {@link #rootOf}. */
  public List<Root> rootsOf(Path file) {
    RootSearch search = search();
    return search.rootsOf(Sources.canonical(file)).stream().map(search::configure).toList();
  }

  /**
   * The roots that an edit of a file concerns: those that are found nearby, and those of some
   * others that include it. For a C++ file, they are the roots beside it.
   */
  public List<Root> rootsHolding(Path file, Collection<Root> others) {
    RootSearch search = search();
    List<Path> near =
        Folders.nameOf(file).matches(".*\\.(cpp|h)")
            ? search.rootsIn(Folders.of(file))
            : search.rootsOf(file).stream()
                .filter(root -> !root.equals(file) || search.isRoot(root))
                .toList();
    Stream<Root> far = others.stream().filter(root -> search.includes(root.path(), file));
    return Stream.concat(far, near.stream().map(search::configure)).toList();
  }

  /** The roots of all files in and below a folder, sorted. */
  public List<Root> rootsIn(Path folder) {
    RootSearch search = search();
    return search.rootsIn(Sources.canonical(folder)).stream().map(search::configure).toList();
  }

  /** How a file is compiled when it is taken as a root, whatever includes it. */
  public Root asRoot(Path file) {
    return search().configure(Sources.canonical(file));
  }

  /** The settings that apply in a folder. */
  public Settings settings(Path folder) {
    return configurator().settings(Sources.canonical(folder));
  }

  private Configurator configurator() {
    return new Configurator(sources, flags, installations);
  }

  private RootSearch search() {
    return new RootSearch(
        sources,
        configurator(),
        file -> outlines.computeIfAbsent(file, key -> Outline.of(key.text())));
  }
}
