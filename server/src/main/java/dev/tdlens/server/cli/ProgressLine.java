package dev.tdlens.server.cli;

import dev.tdlens.compiler.diagnostic.Monitor;

/** Names the running phase on one line of a terminal, and leaves nothing behind. */
final class ProgressLine implements Monitor, AutoCloseable {
  private static final String ERASE = "\r\033[K";
  private static final int WIDTH = 78;

  private final Terminal terminal;
  private final String subject;

  ProgressLine(Terminal terminal, String subject) {
    this.terminal = terminal;
    this.subject = subject;
  }

  @Override
  public void checkCancelled() {
    // A command is cancelled by ending its process.
  }

  @Override
  public void phase(String name) {
    String line = subject + ": " + name;
    show(line.substring(Math.max(0, line.length() - WIDTH)));
  }

  @Override
  public void close() {
    show("");
  }

  private void show(String line) {
    if (terminal.interactive()) {
      terminal.err().append(ERASE + line).flush();
    }
  }
}
