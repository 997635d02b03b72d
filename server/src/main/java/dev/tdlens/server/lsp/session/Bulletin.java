package dev.tdlens.server.lsp.session;

import dev.tdlens.compiler.diagnostic.Blame;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.server.lsp.session.SessionListener.FileFindings;
import dev.tdlens.server.workspace.Finding;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The findings to show at one moment. An open document gets those of its own root, and any other
 * file those of the first root that has some for it. During an analysis, an open document gets a
 * {@link Preview} if that has news for it.
 */
final class Bulletin {
  private final Map<Path, FileFindings> files = new LinkedHashMap<>();
  private final Set<Path> pending = new HashSet<>();
  private final Map<RootWorker, Map<Path, List<Finding>>> settled = new HashMap<>();

  /** All roots are added before any document. */
  void addRoot(RootWorker worker) {
    boolean isSettled = worker.isSettled();
    Map<Path, List<Finding>> byFile =
        worker.findings().stream()
            .collect(Collectors.groupingBy(found -> found.location().file().path()));
    if (isSettled) {
      settled.put(worker, byFile);
      byFile.forEach((path, found) -> files.putIfAbsent(path, new FileFindings(null, found)));
    } else {
      pending.addAll(byFile.keySet());
    }
  }

  /** The worker is null while the document's root is being looked for. */
  void addDocument(Document document, @Nullable RootWorker worker) {
    Path path = document.file().path();
    Map<Path, List<Finding>> byFile = settled.get(worker);
    Preview preview = worker == null ? Preview.NONE : worker.preview();
    if (byFile != null) {
      files.put(path, new FileFindings(document.version(), byFile.getOrDefault(path, List.of())));
    } else if (preview.news().contains(path)) {
      List<Finding> early =
          preview.findings().stream()
              .filter(found -> found.location().file().path().equals(path))
              .toList();
      files.put(path, new FileFindings(document.version(), early));
    } else {
      files.remove(path);
      pending.add(path);
    }
  }

  /** A faulty settings file is shown at the top of each document that it leaves without a root. */
  void addRootless(Document document, String fault) {
    Path path = document.file().path();
    Location top = new Location(document.file(), 0, 0);
    Finding error =
        new Finding(
            "bad-settings",
            Severity.ERROR,
            fault,
            top,
            List.of(),
            List.of(),
            null,
            List.of(),
            path,
            Finding.Role.FIRST,
            Blame.NONE);
    files.put(path, new FileFindings(document.version(), List.of(error)));
  }

  void sendTo(SessionListener listener) {
    pending.removeAll(files.keySet());
    listener.findingsChanged(files, pending);
  }
}
