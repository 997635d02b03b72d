package dev.tdlens.server.workspace;

import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Walks up and down the folder tree. */
final class Folders {
  private Folders() {}

  /** The folder of a file that has an absolute path. */
  static Path of(Path file) {
    return Objects.requireNonNullElse(file.getParent(), file);
  }

  /** A folder and all above it, nearest first. */
  static List<Path> upFrom(Path folder) {
    List<Path> folders = new ArrayList<>();
    for (Path above = folder; above != null; above = above.getParent()) {
      folders.add(above);
    }
    return folders;
  }

  /** A folder and all below it, but for hidden ones, links, packages and CMake's output. */
  static List<Path> downFrom(Path folder) {
    List<Path> folders = new ArrayList<>(List.of(folder));
    for (int i = 0; i < folders.size(); i++) {
      for (Path entry : Sources.entriesOf(folders.get(i))) {
        String name = nameOf(entry);
        if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)
            && !name.startsWith(".")
            && !name.equals("node_modules")
            && !Files.exists(entry.resolve("CMakeCache.txt"))) {
          folders.add(entry);
        }
      }
    }
    return folders;
  }

  static String nameOf(Path path) {
    return Objects.toString(path.getFileName(), "");
  }
}
