package dev.tdlens.server.workspace.recording;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import dev.tdlens.compiler.isel.replay.Recording;
import dev.tdlens.server.workspace.WorkspaceException;
import java.io.BufferedWriter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/**
 * A {@link Recording} on disk: gzip around one JSON object, which starts with the format's name and
 * version. The checksum of gzip tells a file that was cut or damaged.
 */
public final class RecordingFile {
  private static final String FORMAT = "tdlens-recording";
  private static final int VERSION = 1;
  private static final Gson GSON = new GsonBuilder().disableHtmlEscaping().create();

  private record Content(String format, int version, Recording recording) {}

  private RecordingFile() {}

  public static byte[] encode(Recording recording) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (Writer out =
        new BufferedWriter(new OutputStreamWriter(new GZIPOutputStream(bytes), UTF_8))) {
      GSON.toJson(new Content(FORMAT, VERSION, recording), out);
    }
    return bytes.toByteArray();
  }

  /** Throws {@link WorkspaceException} for anything but a whole recording. */
  public static Recording read(Path file) {
    try (JsonReader in = open(file)) {
      int version = versionOf(in);
      if (version != VERSION) {
        throw new WorkspaceException(
            "%s is a recording of version %d, and this tdlens reads version %d."
                .formatted(file, version, VERSION));
      }
      require(in.nextName().equals("recording"));
      Recording recording = Objects.requireNonNull(GSON.<Recording>fromJson(in, Recording.class));
      in.endObject();
      // Only at the end of the stream is the checksum tested.
      require(in.peek() == JsonToken.END_DOCUMENT);
      return recording;
    } catch (NoSuchFileException e) {
      throw new WorkspaceException(file + ": no such file. Make it with tdlens record.");
    } catch (WorkspaceException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      throw new WorkspaceException(
          file + " is not a recording, or was cut or damaged. Make it again with tdlens record.");
    }
  }

  /** Whether a file at least starts as a recording does, and so may be replaced by one. */
  public static boolean startsAsOne(Path file) {
    try (JsonReader in = open(file)) {
      return versionOf(in) > 0;
    } catch (IOException | IllegalStateException | NumberFormatException e) {
      return false;
    }
  }

  private static JsonReader open(Path file) throws IOException {
    InputStream bytes = new ByteArrayInputStream(Files.readAllBytes(file));
    return new JsonReader(new InputStreamReader(new GZIPInputStream(bytes), UTF_8));
  }

  private static int versionOf(JsonReader in) throws IOException {
    in.beginObject();
    require(in.nextName().equals("format") && in.nextString().equals(FORMAT));
    require(in.nextName().equals("version"));
    return in.nextInt();
  }

  private static void require(boolean fits) throws IOException {
    if (!fits) {
      throw new IOException("another format");
    }
  }
}
