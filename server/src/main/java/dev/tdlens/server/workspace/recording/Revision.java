package dev.tdlens.server.workspace.recording;

import dev.tdlens.compiler.source.SourceProvider;
import dev.tdlens.grammar.text.ByteText;
import dev.tdlens.grammar.text.SourceFile;
import dev.tdlens.server.workspace.Repositories;
import dev.tdlens.server.workspace.Sources;
import dev.tdlens.server.workspace.WorkspaceException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The files as they were at a Git revision. Those that Git does not track are as they are now. */
public final class Revision implements SourceProvider {
  private final SourceProvider current;
  private final Path repository;
  private final String commit;

  /** The files that differ from the revision, by canonical path, each with its name in Git. */
  private final Map<Path, String> changed = new HashMap<>();

  private final Set<Path> added = new HashSet<>();

  /** Throws {@link WorkspaceException} if no repository around the file has the revision. */
  public Revision(SourceProvider current, Path file, String revision) {
    this.current = current;
    repository =
        Repositories.around(file)
            .orElseThrow(() -> new WorkspaceException(file + " is in no Git repository."));
    commit =
        git("rev-parse", "--verify", "--quiet", "--end-of-options", revision + "^{commit}")
            .orElseThrow(
                () -> new WorkspaceException("the repository has no revision '" + revision + "'."))
            .strip();
    String[] words =
        git("diff", "--name-status", "--no-renames", "--no-ext-diff", "-z", commit, "--")
            .orElseThrow(
                () ->
                    new WorkspaceException("git cannot compare the files with '" + revision + "'."))
            .split("\0", -1);
    for (int i = 0; i + 1 < words.length; i += 2) {
      Path path = Sources.canonical(repository.resolve(words[i + 1]));
      if (words[i].equals("A")) {
        added.add(path);
      } else {
        changed.put(path, words[i + 1]);
      }
    }
  }

  @Override
  public Optional<SourceFile> read(Path path) {
    Optional<SourceFile> now = current.read(path);
    Path name = now.map(SourceFile::path).orElseGet(() -> Sources.canonical(path));
    if (changed.containsKey(name)) {
      return git("cat-file", "blob", commit + ":" + changed.get(name))
          .map(text -> new SourceFile(name, text));
    }
    return added.contains(name) ? Optional.empty() : now;
  }

  @Override
  public List<Path> list(Path folder) {
    Path name = Sources.canonical(folder);
    return Stream.concat(
            current.list(folder).stream(),
            changed.keySet().stream().filter(path -> name.equals(path.getParent())))
        .filter(path -> !added.contains(path))
        .distinct()
        .sorted()
        .toList();
  }

  private Optional<String> git(String... words) {
    List<String> command = new ArrayList<>(List.of("git", "-C", repository.toString()));
    command.addAll(List.of(words));
    try {
      Process process =
          new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD).start();
      String text = ByteText.decode(process.getInputStream().readAllBytes());
      return process.onExit().join().exitValue() == 0 ? Optional.of(text) : Optional.empty();
    } catch (IOException e) {
      throw new WorkspaceException(
          "--since needs git, which cannot be started: " + e.getMessage(), e);
    }
  }
}
