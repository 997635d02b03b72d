package dev.tdlens.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;

/** Replaces a file's content all at once, so that a failure leaves the old content. */
public final class AtomicFile {
  private AtomicFile() {}

  static void write(Path file, String text) throws IOException {
    write(file, text.getBytes(UTF_8));
  }

  public static void write(Path file, byte[] content) throws IOException {
    Path draft =
        file.resolveSibling("." + file.getFileName() + "." + ProcessHandle.current().pid());
    try {
      if (Files.isRegularFile(file)) {
        // The copy brings the permissions along.
        Files.copy(
            file, draft, StandardCopyOption.COPY_ATTRIBUTES, StandardCopyOption.REPLACE_EXISTING);
      }
      Files.write(draft, content);
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (FileSystemException e) {
      String usual =
          e instanceof NoSuchFileException ? "its folder does not exist" : "permission is denied";
      String reason = Objects.requireNonNullElse(e.getReason(), usual);
      throw new CommandException("cannot write " + file + ": " + reason + ".", e);
    } finally {
      if (Files.exists(draft)) {
        Files.delete(draft);
      }
    }
  }
}
