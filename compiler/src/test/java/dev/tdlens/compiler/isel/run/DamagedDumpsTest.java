package dev.tdlens.compiler.isel.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tdlens.compiler.isel.matcher.Flint;
import dev.tdlens.compiler.isel.run.input.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A dump with words dropped or swapped gives a run or a message, and never a crash or a hang. */
class DamagedDumpsTest {
  private static final int TRIES = 100;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "catch-all",
        "combine-after-legalize",
        "glue-record-index",
        "orphans-after-morph",
        "two-address-insert-subreg"
      })
  void runOrAreRefused(String example) throws IOException {
    Path folder = Flint.EXAMPLES.resolve(example);
    Runner runner =
        Flint.with(
                Files.readString(folder.resolve("Flint.td"))
                    .replaceAll("(?m)^(include|def Flint).*", ""))
            .runner();
    List<String> words = List.of(Files.readString(folder.resolve("dag.txt")).split("\\b"));
    Random random = new Random(example.length());
    int ran = 0;
    for (int i = 0; i < TRIES; i++) {
      String dump = damage(words, random);
      try {
        Run run = runner.run(new Request(Request.Syntax.DUMP, dump, List.of(), Map.of()));
        assertThat(run.selection().after().dump()).as(dump).isNotEmpty();
        ran++;
      } catch (InputException refusal) {
        assertThat(refusal).as(dump).hasMessageEndingWith(".");
      } catch (RuntimeException crash) {
        throw new AssertionError(dump, crash);
      }
    }
    assertThat(ran).isGreaterThan(TRIES / 4);
  }

  private static String damage(List<String> words, Random random) {
    List<String> damaged = new ArrayList<>(words);
    for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
      int at = random.nextInt(damaged.size() - 1);
      if (random.nextInt(4) == 0) {
        damaged.subList(at, at + 2).clear();
      } else {
        // Words and what separates them alternate, so this swaps like for like.
        damaged.set(at, words.get(random.nextInt(words.size() / 2) * 2 + at % 2));
      }
    }
    return String.join("", damaged);
  }
}
