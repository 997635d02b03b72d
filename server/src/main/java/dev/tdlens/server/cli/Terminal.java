package dev.tdlens.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;

/**
 * Where a command runs and writes.
 *
 * @param verbatim the same place as {@code out}, for text whose bytes must come out as they were
 *     read, even if they are not UTF-8
 * @param interactive whether a person is watching, so that colour and progress are welcome
 * @param folder the canonical working folder
 */
public record Terminal(
    Writer out, Writer verbatim, PrintWriter err, boolean interactive, Path folder) {
  private static final int BUFFER = 1 << 16;

  // The launchers pass -Djdk.console=java.base, under which only a terminal has a console.
  @SuppressWarnings("SystemConsoleNull")
  public static Terminal ofProcess() {
    OutputStream stdout = new FileOutputStream(FileDescriptor.out);
    return new Terminal(
        new BufferedWriter(new OutputStreamWriter(stdout, UTF_8), BUFFER),
        new VerbatimWriter(new BufferedOutputStream(stdout, BUFFER)),
        new PrintWriter(new FileOutputStream(FileDescriptor.err), true, UTF_8),
        System.console() != null && !"dumb".equals(System.getenv("TERM")),
        Path.of("").toAbsolutePath());
  }

  /** A path as the user would type it: relative if it is inside the working folder. */
  public String display(Path path) {
    return (path.startsWith(folder) ? folder.relativize(path) : path).toString();
  }

  /** Tells the user something that is not a result. */
  public void note(String message) {
    err.println("tdlens: " + message);
    err.flush();
  }
}
