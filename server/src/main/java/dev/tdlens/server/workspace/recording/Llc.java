package dev.tdlens.server.workspace.recording;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * The {@code llc} that the user named. It runs in a temporary folder, and its output is dropped.
 */
public record Llc(Path program) {
  private static final int MOST_SECONDS = 600;
  private static final long MOST_LOG_BYTES = 1L << 29;

  /** What one run printed, and why that is of no use; the fault is empty if it is. */
  record Log(String text, String fault) {}

  Log run(List<String> flags, Path test) throws IOException, InterruptedException {
    Path folder = Files.createTempDirectory("tdlens-llc");
    try {
      Path log = folder.resolve("log");
      List<String> command = new ArrayList<>(List.of(program.toString()));
      command.addAll(flags);
      command.addAll(List.of("-debug-only=isel", "-o", "-"));
      Process process =
          new ProcessBuilder(command)
              .directory(folder.toFile())
              .redirectInput(test.toFile())
              .redirectOutput(ProcessBuilder.Redirect.DISCARD)
              .redirectError(log.toFile())
              .start();
      try {
        if (!process.waitFor(MOST_SECONDS, TimeUnit.SECONDS)) {
          return new Log("", "llc took more than " + MOST_SECONDS + " seconds");
        }
      } finally {
        process.destroyForcibly();
      }
      if (Files.size(log) > MOST_LOG_BYTES) {
        return new Log("", "its log is larger than 512 MB");
      }
      String text = new String(Files.readAllBytes(log), UTF_8);
      return new Log(text, process.exitValue() == 0 ? "" : "llc failed: " + complaintIn(text));
    } finally {
      try (Stream<Path> files = Files.walk(folder)) {
        for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
          Files.deleteIfExists(file);
        }
      }
    }
  }

  private static String complaintIn(String log) {
    return log.lines()
        .filter(line -> line.contains("error:") || line.contains("ERROR:"))
        .findFirst()
        .or(() -> log.lines().filter(line -> !line.isBlank()).findFirst())
        .orElse("it printed nothing");
  }
}
