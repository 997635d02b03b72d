package dev.tdlens.server.lsp.protocol;

import dev.tdlens.server.lsp.session.Status;
import java.util.Locale;

/** A root and the state of its analysis, as the client is told. */
public record RootStatus(
    String root,
    int release,
    boolean builtinIncludes,
    String state,
    String detail,
    long generation) {

  public static RootStatus of(Status status, Uris uris) {
    return new RootStatus(
        uris.toUri(status.root().path()),
        status.root().release(),
        status.root().usesBuiltinIncludes(),
        status.state().name().toLowerCase(Locale.ROOT),
        status.detail(),
        status.generation());
  }
}
