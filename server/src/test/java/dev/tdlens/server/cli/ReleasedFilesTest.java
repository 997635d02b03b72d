package dev.tdlens.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Settings and baselines that version 0.1 (commit 07a185e) read and wrote must go on working as
 * they did.
 */
class ReleasedFilesTest {
  private static final Path RELEASED = Path.of("src/test/resources/released");
  private static final List<String> NAMED =
      List.of(
          "pattern-missing-predicate",
          "pattern-for-expanded-op",
          "pattern-combined-away",
          "duplicate-pattern");

  /** The settings name four rules, and later rules may say more of the same file. */
  @Test
  void everyKeyOfTheSettingsKeepsItsMeaning() throws IOException {
    assertThat(
            Session.in(RELEASED)
                .lint("--format", "json", "--settings", "tdlens.json")
                .findings("line", "severity", "code"))
        .filteredOn(finding -> NAMED.stream().anyMatch(finding::endsWith))
        .containsExactly(
            "8 warning pattern-missing-predicate",
            "7 error pattern-for-expanded-op",
            "11 info duplicate-pattern");
  }

  @Test
  void findingsThatAreNowGroupedOtherwiseStayHidden() throws IOException {
    Session session = Session.in(RELEASED);
    assertThat(session.lint("Families.td", "--format", "json").findings("code"))
        .contains("shadowed-pattern", "predicates-overridden", "unused-allow");
    assertThat(
            session
                .lint("Families.td", "--format", "json", "--baseline", "families.json")
                .findings("code"))
        .doesNotContain("shadowed-pattern", "predicates-overridden", "unused-allow");
  }

  /** It has every rule, so a rule that comes to mark other text fails here. */
  @Test
  void everyEntryOfTheBaselineStillMatches() throws IOException {
    Session session = Session.in(RELEASED);
    List<String> arguments =
        new ArrayList<>(List.of("--enable", "all", "--baseline", "baseline.json"));
    try (Stream<Path> files = Files.walk(session.folder().resolveSibling("hazards"))) {
      files.filter(file -> file.endsWith("bad.td")).forEach(file -> arguments.add(file.toString()));
    }

    assertThat(session.lint(arguments.toArray(String[]::new)).err())
        .contains("The baseline holds 35 findings.");
  }
}
