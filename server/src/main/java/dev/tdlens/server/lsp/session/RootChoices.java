package dev.tdlens.server.lsp.session;

import dev.tdlens.server.workspace.BuiltinIncludes;
import dev.tdlens.server.workspace.Root;
import dev.tdlens.server.workspace.Workspace;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Picks the root for a file: the user's choice where there is one, and else the workspace's. */
final class RootChoices {
  private final Workspace workspace;
  private final Set<Path> chosen = ConcurrentHashMap.newKeySet();

  RootChoices(Workspace workspace) {
    this.workspace = workspace;
  }

  /** The roots that a file can be analysed in; {@code readers} are those at work that read it. */
  List<Root> candidates(Path file, List<Root> readers) {
    Map<Path, Root> roots = new LinkedHashMap<>();
    if (!BuiltinIncludes.holds(file)) {
      workspace.rootsOf(file).forEach(root -> roots.put(root.path(), root));
    }
    readers.forEach(root -> roots.putIfAbsent(root.path(), root));
    return List.copyOf(roots.values());
  }

  Root rootOf(Path file, List<Root> readers) {
    Stream<Root> picked = chosen.isEmpty() ? Stream.of() : candidates(file, readers).stream();
    return picked
        .filter(root -> chosen.contains(root.path()))
        .findFirst()
        // One of LLVM's own includes is read as part of the backend that led to it.
        .or(() -> readers.stream().filter(root -> isLent(file, root)).findFirst())
        .orElseGet(() -> workspace.rootOf(file));
  }

  private static boolean isLent(Path file, Root root) {
    return root.belongsToLlvm(file) && !root.belongsToLlvm(root.path());
  }

  /**
   * Prefers a root, for all its files, to the others that this file has. False if it is not one.
   */
  boolean choose(Path file, Path root, List<Root> readers) {
    List<Path> all = candidates(file, readers).stream().map(Root::path).toList();
    if (!all.contains(root)) {
      return false;
    }
    all.forEach(chosen::remove);
    chosen.add(root);
    return true;
  }
}
