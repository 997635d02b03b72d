package dev.tdlens.server.lsp.session;

import dev.tdlens.server.workspace.BuiltinIncludes;
import dev.tdlens.server.workspace.CppFolders;
import dev.tdlens.server.workspace.Root;
import dev.tdlens.server.workspace.Workspace;
import dev.tdlens.server.workspace.WorkspaceException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Picks the root for a file: the user's choice where there is one, and else the workspace's. It
 * reads files, so it is never called under a lock.
 */
final class RootChoices {
  private final Workspace workspace;
  private final Roster roster;
  private final Map<Path, List<Root>> known = new ConcurrentHashMap<>();
  private final Set<Path> chosen = ConcurrentHashMap.newKeySet();

  RootChoices(Workspace workspace, Roster roster) {
    this.workspace = workspace;
    this.roster = roster;
  }

  /** The roots that a file can be analysed in, with those at work that read it. */
  List<Root> candidates(Path file) {
    Map<Path, Root> roots = new LinkedHashMap<>();
    if (!BuiltinIncludes.holds(file)) {
      workspace.rootsOf(file).forEach(root -> roots.put(root.path(), root));
    }
    roster.readersOf(file).forEach(root -> roots.putIfAbsent(root.path(), root));
    return List.copyOf(roots.values());
  }

  /** The same, as last found. Searches ask so often that they cannot look every time. */
  List<Root> knownCandidates(Path file) {
    return known.computeIfAbsent(file, this::candidates);
  }

  /** Announces a change of some file beside a root. */
  void forgetCandidates() {
    known.clear();
  }

  /** The worker that a file has, or else the one that it gets now. C++ has none. */
  Optional<RootWorker> workerOf(Path file) {
    return CppFolders.isCpp(file)
        ? Optional.empty()
        : roster.useWorkerOf(file).or(() -> assign(file));
  }

  /** Finds a file's root anew. It has none while its settings are faulty. */
  Optional<RootWorker> assign(Path file) {
    try {
      return Optional.of(roster.assign(file, rootOf(file)));
    } catch (WorkspaceException fault) {
      roster.unassign(file, String.valueOf(fault.getMessage()));
      return Optional.empty();
    }
  }

  private Root rootOf(Path file) {
    Stream<Root> picked = chosen.isEmpty() ? Stream.of() : candidates(file).stream();
    return picked
        .filter(root -> chosen.contains(root.path()))
        .findFirst()
        // One of LLVM's own includes is read as part of the backend that led to it.
        .or(() -> roster.readersOf(file).stream().filter(root -> isLent(file, root)).findFirst())
        .orElseGet(() -> workspace.rootOf(file));
  }

  private static boolean isLent(Path file, Root root) {
    return root.belongsToLlvm(file) && !root.belongsToLlvm(root.path());
  }

  /**
   * Prefers a root, for all its files, to the others that this file has. False if it is not one.
   */
  boolean choose(Path file, Path root) {
    List<Path> all = candidates(file).stream().map(Root::path).toList();
    if (!all.contains(root)) {
      return false;
    }
    all.forEach(chosen::remove);
    chosen.add(root);
    roster.openPaths().forEach(this::assign);
    return true;
  }
}
