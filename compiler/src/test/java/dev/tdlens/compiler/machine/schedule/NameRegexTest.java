package dev.tdlens.compiler.machine.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The walk over the tree of names must find what a search name by name finds. */
class NameRegexTest {
  private final Random random = new Random(1);

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private String repeated(int most, String between, Supplier<String> part) {
    return Stream.generate(part)
        .limit(1 + random.nextInt(most))
        .collect(Collectors.joining(between));
  }

  private String expression(int depth) {
    return repeated(2, "|", () -> repeated(3, "", () -> piece(depth)) + pick("", "", "$"));
  }

  private String piece(int depth) {
    String atom =
        depth > 0 && random.nextInt(4) == 0
            ? "(" + expression(depth - 1) + ")"
            : pick("A", "B", "1", "_", ".", "[AB]", "[^A]", "[0-9]");
    return atom + pick("", "", "", "?", "*", "+", "{2}", "{1,2}", "{0,2}", "{2,}");
  }

  @Test
  void findsTheNamesThatJavasSearchFinds() {
    List<String> names =
        Stream.generate(() -> repeated(6, "", () -> pick("A", "B", "1", "_")))
            .limit(300)
            .sorted()
            .distinct()
            .toList();
    NameTree tree = new NameTree(names);
    for (int i = 0; i < 1000; i++) {
      String text = pick("", "^") + expression(2);
      Pattern reference = Pattern.compile(text.startsWith("^") ? text : "^(" + text + ")");
      int[] found = tree.matching(Objects.requireNonNull(NameRegex.read(text)));
      assertThat(IntStream.of(found).mapToObj(names::get).toList())
          .as(text)
          .isEqualTo(names.stream().filter(reference.asPredicate()).toList());
    }
  }
}
