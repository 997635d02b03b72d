package dev.tdlens.server.cli;

/** Ends a command with a message for the user and {@link ExitStatus#FAILED}. */
public final class CommandException extends RuntimeException {
  public CommandException(String message) {
    super(message);
  }

  public CommandException(String message, Throwable cause) {
    super(message, cause);
  }
}
