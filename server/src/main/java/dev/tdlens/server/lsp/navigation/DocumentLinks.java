package dev.tdlens.server.lsp.navigation;

import dev.tdlens.server.lsp.index.NameTarget;
import dev.tdlens.server.lsp.protocol.Editor;
import dev.tdlens.server.lsp.protocol.Ranges;
import dev.tdlens.server.lsp.session.Snapshot;
import java.util.List;
import org.eclipse.lsp4j.DocumentLink;

/** Makes each include's path a link. */
public record DocumentLinks(Editor editor) {
  public List<DocumentLink> of(Snapshot snapshot) {
    return snapshot.file().occurrences().stream()
        .filter(name -> name.symbol().kind() == NameTarget.Kind.FILE)
        .map(
            path ->
                new DocumentLink(
                    Ranges.of(path.location()),
                    editor.uris().toUri(path.symbol().location().file())))
        .toList();
  }
}
