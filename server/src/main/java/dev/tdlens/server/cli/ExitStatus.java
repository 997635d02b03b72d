package dev.tdlens.server.cli;

/** The exit statuses of every command. */
public final class ExitStatus {
  /** Nothing to report. */
  public static final int CLEAN = 0;

  /** There are findings that count. */
  public static final int FINDINGS = 1;

  /** The tool could not do its job. */
  public static final int FAILED = 2;

  private ExitStatus() {}
}
