package dev.tdlens.compiler.cpp;

import dev.tdlens.compiler.source.SourceProvider;
import dev.tdlens.grammar.cpp.CppOutline;
import dev.tdlens.grammar.text.SourceFile;
import java.nio.file.Path;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The C++ beside a root that is not read from the start. Most backends never need it, so it is
 * loaded only when a constructor calls something that the usual files lack. Any thread may use it.
 */
final class OtherFiles {
  private static final Pattern CODE = Pattern.compile(".*\\.(cpp|h|def|inc)");

  private SourceProvider sources;
  private final Path folder;
  private final List<SourceFile> usual;
  private final IdentityHashMap<SourceFile, CppOutline> outlines = new IdentityHashMap<>();
  private final Map<Path, CppOutline> used = new TreeMap<>();
  private @Nullable List<SourceFile> searched;

  OtherFiles(SourceProvider sources, Path folder, List<SourceFile> usual) {
    this.sources = sources;
    this.folder = folder;
    this.usual = usual;
  }

  /** The files that define a function or a macro of some name. */
  synchronized List<CppOutline> defining(String name) {
    if (searched == null) {
      searched = load(sources);
    }
    List<CppOutline> found =
        searched.stream()
            .filter(file -> file.text().contains(name))
            .map(file -> outlines.computeIfAbsent(file, CppOutline::of))
            .filter(outline -> defines(outline, name))
            .toList();
    found.forEach(outline -> used.put(outline.file().path(), outline));
    return found;
  }

  private static boolean defines(CppOutline outline, String name) {
    return outline.macros().contains(name)
        || outline.functions().stream().anyMatch(function -> function.name().equals(name));
  }

  /** The files that have been found to define something. */
  synchronized List<CppOutline> used() {
    return List.copyOf(used.values());
  }

  /**
   * Whether every search so far would give the same answer on the files of a later analysis. If
   * there has been none, the first will read those files.
   */
  synchronized boolean isCurrent(SourceProvider later) {
    if (searched == null) {
      sources = later;
      return true;
    }
    return searched.equals(load(later));
  }

  private List<SourceFile> load(SourceProvider from) {
    return from.list(folder).stream()
        .filter(path -> CODE.matcher(path.toString()).matches())
        .flatMap(path -> from.read(path).stream())
        .filter(file -> !usual.contains(file))
        .toList();
  }
}
