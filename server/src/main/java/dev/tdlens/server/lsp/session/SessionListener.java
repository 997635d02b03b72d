package dev.tdlens.server.lsp.session;

import dev.tdlens.server.workspace.Finding;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Hears what a session has to tell. It is called under locks, so it must not block. */
public interface SessionListener {
  /** A file's findings; {@code version} is that of its document, if it is open. */
  record FileFindings(@Nullable Integer version, List<Finding> findings) {}

  /**
   * All that should be shown now, apart from the files in {@code pending}, whose analysis is under
   * way and whose findings stay as they are.
   */
  void findingsChanged(Map<Path, FileFindings> files, Set<Path> pending);

  void statusChanged(Status status);

  /** What is drawn from an analysis, such as lenses and hints, should be asked for again. */
  void answersChanged();

  /** Something that the user should read once. */
  void note(String message);

  /** A fault in tdlens itself. */
  void failed(String task, Throwable cause);
}
