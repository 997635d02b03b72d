package dev.tdlens.server;

import dev.tdlens.server.cli.ExitStatus;
import java.util.Optional;

/**
 * The script that started this JVM and waits for it: {@code bin/tdlens} or {@code bin/tdlens.cmd}.
 *
 * <p>A JVM that cannot start exits with 1, which to tdlens's users means findings. So tdlens hands
 * the script a status that the JVM never gives, and the script turns all others into a failure.
 */
final class Launcher {
  /** What is added to the exit status. The scripts take it off again. */
  private static final int STATUS_OFFSET = 100;

  private static final long POLL_MILLIS = 250;

  private Launcher() {}

  static boolean isWaiting() {
    return Boolean.getBoolean("tdlens.launcher");
  }

  static int encode(int status) {
    return STATUS_OFFSET + status;
  }

  /** Ends this JVM if the script is killed outright, when it cannot pass the signal on. */
  static void endWithIt() {
    Thread watcher = new Thread(Launcher::watch, "tdlens launcher");
    watcher.setDaemon(true);
    watcher.start();
  }

  private static void watch() {
    Optional<Long> script = parent();
    try {
      while (parent().equals(script)) {
        Thread.sleep(POLL_MILLIS);
      }
      System.exit(ExitStatus.FAILED);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static Optional<Long> parent() {
    return ProcessHandle.current().parent().map(ProcessHandle::pid);
  }
}
