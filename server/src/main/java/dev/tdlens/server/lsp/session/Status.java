package dev.tdlens.server.lsp.session;

import dev.tdlens.server.workspace.Root;

/**
 * What a root's analysis is doing.
 *
 * @param detail the phase at work, or why the analysis failed; otherwise empty
 * @param generation counts the root's finished analyses
 */
public record Status(Root root, State state, String detail, long generation) {
  /** The states of a root. */
  public enum State {
    WORKING,
    READY,
    /** Its results were dropped to save memory, and come back when it is used. */
    ASLEEP,
    FAILED
  }
}
