package dev.tdlens.server.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tdlens.server.Main;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Input that nests almost as deep as the limits allow needs nothing of Java's default stack. */
class DeepInputTest {
  private static final int DEPTH = 240;

  @Test
  void deepFilesAndPatternsAreCompiledOnAnyCore(@TempDir Path folder)
      throws IOException, InterruptedException {
    StringBuilder root = new StringBuilder(Backends.plain());
    for (int file = 0; file < 8; file++) {
      // The file's many shallow patterns make the deep one fall to any of the threads.
      String text =
          """
          foreach k = 0...255 in def : Pat<(or GPR:$a, (i32 !add(k, %d))), (AND $a, $a)>;
          def : Pat<(shl %sGPR:$a%s, (i32 %d)), (AND $a, $a)>;
          """
              .formatted(256 * file, "(sub ".repeat(DEPTH), ", GPR:$a)".repeat(DEPTH), file);
      Files.writeString(folder.resolve(file + ".td"), text);
      root.append("include \"" + file + ".td\"\n");
    }
    Path file = Files.writeString(folder.resolve("Demo.td"), root);
    Process lint =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xss256k",
                "-XX:ActiveProcessorCount=4",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "lint",
                "--builtin-includes",
                "--fail-on=error",
                file.toString())
            .redirectErrorStream(true)
            .start();
    String output = new String(lint.getInputStream().readAllBytes(), UTF_8);
    assertThat(lint.waitFor()).as(output).isZero();
  }
}
