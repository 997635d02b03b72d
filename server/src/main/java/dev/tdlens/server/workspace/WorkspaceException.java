package dev.tdlens.server.workspace;

/** A problem in the user's set-up. Its message is fit to show as it is. */
public final class WorkspaceException extends RuntimeException {
  public WorkspaceException(String message) {
    super(message);
  }

  public WorkspaceException(String message, Throwable cause) {
    super(message, cause);
  }
}
