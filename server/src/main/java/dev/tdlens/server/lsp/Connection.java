package dev.tdlens.server.lsp;

import dev.tdlens.server.lsp.protocol.Editor;
import dev.tdlens.server.lsp.protocol.TdlensClient;
import dev.tdlens.server.lsp.session.Session;
import dev.tdlens.server.lsp.session.SessionListener;
import java.nio.file.Path;

/** What exists between the handshake and the shutdown. */
record Connection(TdlensClient client, Editor editor, Session session, SessionListener listener) {
  Path path(String uri) {
    return editor.uris().toPath(uri);
  }
}
