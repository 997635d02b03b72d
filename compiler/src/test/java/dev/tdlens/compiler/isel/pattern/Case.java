package dev.tdlens.compiler.isel.pattern;

import java.util.Arrays;
import java.util.List;

/** A case of a resource file: {@code === title}, statements, {@code ---}, the expected lines. */
record Case(String title, String statements, List<String> expected) {
  static List<Case> in(String resource) {
    return Arrays.stream(Fixture.resource(resource).split("(?m)^=== ", -1))
        .skip(1)
        .map(Case::parse)
        .toList();
  }

  private static Case parse(String text) {
    List<String> lines = text.strip().lines().toList();
    int divider = lines.indexOf("---");
    return new Case(
        lines.get(0),
        String.join("\n", lines.subList(1, divider)) + "\n",
        lines.subList(divider + 1, lines.size()));
  }

  static List<Case> errors() {
    return in("errors.txt");
  }

  static List<Case> entries() {
    return in("entries.txt");
  }

  @Override
  public String toString() {
    return title;
  }
}
