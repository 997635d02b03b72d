package dev.tdlens.server.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;

/** The wall time and the peak resident memory of one command. */
record Usage(double seconds, double megabytes) {
  static Usage of(List<String> command) throws IOException, InterruptedException {
    long start = System.nanoTime();
    Process process =
        new ProcessBuilder(command)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    double peak = 0;
    while (!process.waitFor(20, TimeUnit.MILLISECONDS)) {
      peak = Math.max(peak, peakMegabytes(process.toHandle()));
      // The launcher's JVM is its child.
      peak = process.children().mapToDouble(Usage::peakMegabytes).reduce(peak, Math::max);
    }
    if (process.exitValue() > 1) {
      throw new IOException(command + " ended with status " + process.exitValue());
    }
    return new Usage((System.nanoTime() - start) / 1e9, peak);
  }

  /** The kernel's high-water mark; zero once the process has ended. */
  private static double peakMegabytes(ProcessHandle process) {
    try {
      return Files.readAllLines(Path.of("/proc", Long.toString(process.pid()), "status")).stream()
          .filter(line -> line.startsWith("VmHWM:"))
          .mapToDouble(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024.0)
          .sum();
    } catch (IOException ended) {
      return 0;
    }
  }

  /** Two cells of a table: these figures, and their ratios to others. */
  String beside(Usage other) {
    return String.format(
        Locale.ROOT, "%s | %.2f, %.2f", this, seconds / other.seconds, megabytes / other.megabytes);
  }

  @Override
  public String toString() {
    return String.format(Locale.ROOT, "%.1f s, %.0f MB", seconds, megabytes);
  }

  static double median(List<Double> samples) {
    return samples.stream().sorted().toList().get(samples.size() / 2);
  }

  static Usage medianOf(List<Usage> runs) {
    return new Usage(
        median(runs.stream().map(Usage::seconds).toList()),
        median(runs.stream().map(Usage::megabytes).toList()));
  }
}
