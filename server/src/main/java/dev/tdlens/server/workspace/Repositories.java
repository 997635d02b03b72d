package dev.tdlens.server.workspace;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Finds the Git repository that holds a path, since code hosts name files from its root. */
public final class Repositories {
  private Repositories() {}

  public static Optional<Path> around(Path path) {
    // In a worktree or a submodule, .git is a file.
    return Folders.upFrom(path).stream()
        .filter(folder -> Files.exists(folder.resolve(".git")))
        .findFirst();
  }
}
