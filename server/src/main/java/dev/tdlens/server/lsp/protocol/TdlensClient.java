package dev.tdlens.server.lsp.protocol;

import org.eclipse.lsp4j.jsonrpc.services.JsonNotification;
import org.eclipse.lsp4j.services.LanguageClient;

/** A client, with the one notification that tdlens adds to the protocol. */
public interface TdlensClient extends LanguageClient {
  @JsonNotification("tdlens/statusChanged")
  void statusChanged(RootStatus status);
}
