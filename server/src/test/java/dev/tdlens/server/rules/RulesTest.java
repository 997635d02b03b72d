package dev.tdlens.server.rules;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.tdlens.compiler.check.Rules;
import dev.tdlens.compiler.check.WorkspacePages;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.server.cli.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The rules, end to end. Adding a file to {@code rules} or a folder to {@code hazards} adds a test.
 */
class RulesTest {
  private static final Path RESOURCES = Path.of("src/test/resources");

  static Stream<Named<RulePage>> pages() {
    // The example of a file that is not included is tried in UnincludedFilesTest.
    return Rules.pages().stream()
        .filter(page -> page.hasExamples() && page != WorkspacePages.FILE_NOT_INCLUDED)
        .map(page -> Named.of(page.code(), page));
  }

  @ParameterizedTest
  @MethodSource("pages")
  void theBadExampleIsReportedAndItsRepairIsNot(RulePage page, @TempDir Path folder)
      throws IOException {
    assertThat(codesIn(page.bad(), folder)).contains(page.code());
    assertThat(codesIn(page.good(), folder)).doesNotContain(page.code());
    assertThat(Session.in(folder).lintAll("Demo.td").findings("severity")).doesNotContain("error");
  }

  /** A code is a word with hyphens among the first arguments of a call, or in a constant. */
  @Test
  void everyCodeThatTheSourcesReportHasAPage() throws IOException {
    Pattern code =
        Pattern.compile(
            "(?:(?:[eE]rror|[rR]eject\\w*|ofField|Finding|Diagnostic\\.of)\\(\\s*(?:[\\w.()]+,\\s*)?|(?:CODE|MISMATCH) =\\s*)\"([a-z0-9]+(?:-[a-z0-9]+)+)\"");
    Set<String> codes = new TreeSet<>();
    for (String module : List.of("grammar", "compiler", "server")) {
      try (Stream<Path> files = Files.walk(Path.of("..", module, "src/main/java"))) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          Pattern wanted =
              file.endsWith("Codes.java") || file.endsWith("IncludeWalk.java")
                  ? Pattern.compile("\"([a-z][a-z0-9-]+)\"")
                  : code;
          wanted
              .matcher(Files.readString(file))
              .results()
              .forEach(each -> codes.add(each.group(1)));
        }
      }
    }
    assertThat(codes).contains("bad-node", "unknown-name", "missing-include", "bad-settings");
    assertThat(Rules.pages()).extracting(RulePage::code).containsAll(codes);
  }

  private static List<String> codesIn(RulePage.Example example, Path folder) throws IOException {
    Session session = Session.in(folder).withBackend(example.tablegen());
    Files.deleteIfExists(folder.resolve("DemoISelLowering.cpp"));
    if (!example.cpp().isEmpty()) {
      session.write("DemoISelLowering.cpp", example.cpp());
    }
    Session.Outcome outcome = session.lintAll("Demo.td");
    assertThat(outcome.findings("message")).noneMatch(text -> text.contains("is not offered"));
    return outcome.findings("code");
  }

  static List<Path> cases() throws IOException {
    return entriesOf(RESOURCES.resolve("rules"));
  }

  /** A case marks each finding with a comment such as {@code // warning: shadowed-pattern}. */
  @ParameterizedTest
  @MethodSource("cases")
  void aCaseHasJustTheMarkedFindings(Path file, @TempDir Path folder) throws IOException {
    Session session = Session.in(folder).withBackend(Files.readString(file));
    String elsewhere =
        Rules.pages().stream()
            .filter(
                page ->
                    page.group() == RulePage.Group.AGAINST_THE_CPP
                        || page.code().equals("pattern-combined-away"))
            .map(page -> "\"" + page.code() + "\": \"off\"")
            .collect(Collectors.joining(", "));
    // These cases are about matching, and give their patterns any instruction that has the
    // operands.
    String meanings = "\"wrong-result\": \"off\", \"pattern-drops-value\": \"off\", ";
    session.write("tdlens.json", "{\"rules\": {" + meanings + elsewhere + "}}");
    Session.Outcome outcome = session.lintAll("Test.td");
    assertThat(outcome.findings("line", "severity", "code"))
        .as(outcome.findings("line", "message").toString())
        .containsExactlyElementsOf(marks(file, "// (error|warning|info): ([\\w-]+)", "$1 $2"));
  }

  static List<Path> hazards() throws IOException {
    return entriesOf(RESOURCES.resolve("hazards")).stream().filter(Files::isDirectory).toList();
  }

  @ParameterizedTest
  @MethodSource("hazards")
  void aHazardIsReportedOnItsLineUntilItIsRepaired(Path hazard) throws IOException {
    List<String> expected = new ArrayList<>();
    for (Path file : entriesOf(hazard).stream().filter(Files::isRegularFile).toList()) {
      expected.addAll(marks(file, "// expect: ([\\w-]+)", file.getFileName() + " $1"));
    }
    Session session = Session.in(hazard);
    assertThat(session.lintAll("bad.td").findings("line", "file", "code")).containsAll(expected);
    String good = Files.exists(hazard.resolve("good.td")) ? "good.td" : "good/good.td";
    assertThat(expected).isNotEmpty();
    assertThat(session.lintAll(good).findings("line", "file", "code"))
        .doesNotContainAnyElementsOf(expected);
  }

  @Test
  void theExampleBackendShowsItsThreeMistakesWithTheirCauses() throws IOException {
    Session.Outcome outcome = Session.in(Path.of("../examples/pebble")).lint("--format", "json");
    List<JsonObject> findings = outcome.findings();
    assertThat(outcome.findings("code"))
        .containsExactly("shadowed-pattern", "catch-all-pattern", "glue-record-index");
    assertThat(findings.get(0).get("message").getAsString())
        .contains("'XORri' is never selected", "'XORrr' always wins", "AddedComplexity");
    assertThat(findings.get(1).get("message").getAsString()).contains("any i32 node");
    assertThat(findings.get(2).get("message").getAsString())
        .contains(
            "should get ($rd, $ra, $rb) but gets ($rb, 'addc' glue output node, $ra)",
            "uaddo_carry");
  }

  @Test
  void theReferenceInTheDocsIsCurrent() throws IOException {
    Session docs = Session.in(Path.of("../docs"));
    assertThat(docs.read("rules.md"))
        .as("run: bin/tdlens explain --all > docs/rules.md")
        .isEqualToNormalizingNewlines(docs.run("explain", "--all").out());
  }

  /** For each comment that matches, its line and the replacement. */
  private static List<String> marks(Path file, String comment, String replacement)
      throws IOException {
    List<String> lines = Files.readAllLines(file);
    List<String> marks = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      Matcher mark = Pattern.compile(".*" + comment).matcher(lines.get(i));
      if (mark.matches()) {
        marks.add((i + 1) + " " + mark.replaceFirst(replacement));
      }
    }
    return marks;
  }

  private static List<Path> entriesOf(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.sorted().toList();
    }
  }
}
