package dev.tdlens.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a baseline hides as the backend changes around it. */
class BaselinesTest {
  private static final String WINNERS =
      """
      def : Pat<(sub GPR:$a, GPR:$b), (ADD $a, $b)>;
      def : Pat<(udiv GPR:$a, GPR:$b), (ADD $a, $b)>;
      """;
  private static final String FAMILY =
      """
      multiclass Late<SDNode op> {
        def : Pat<(op GPR:$a, GPR:$b), (ADD $b, $a)>;
      }
      defm : Late<sub>;
      """;

  private Session session = new Session(Path.of(""));

  @BeforeEach
  void accept(@TempDir Path folder) throws IOException {
    session = Session.in(folder).withBackend(WINNERS + FAMILY);
    session.write("tdlens.json", "{\"baseline\": \"accepted.json\"}");
    assertThat(session.lint("Demo.td", "--write-baseline", "accepted.json").status()).isZero();
  }

  private List<String> fresh() {
    return session.lint("Demo.td", "--format", "json").findings("file", "line", "code");
  }

  @Test
  void theSettingsNameTheBaseline() {
    assertThat(session.lint("Demo.td").err()).contains("The baseline holds 1 finding.");
  }

  @Test
  void aNewDefmOfAnAcceptedLineIsReportedAtTheDefm() throws IOException {
    session.write("Test.td", WINNERS + FAMILY + "defm : Late<udiv>;\n");
    assertThat(fresh()).containsExactly("Test.td 7 shadowed-pattern");
  }

  @Test
  void codeThatMovesToAnotherFileStaysAccepted() throws IOException {
    session.write("Moved here.td", FAMILY.replace("\n", "\r\n"));
    session.write(
        "Test.td",
        "def : Pat<(abs GPR:$a), (INC $a, 1)>;\n" + WINNERS + "include \"Moved here.td\"\n");
    assertThat(fresh()).isEmpty();
  }

  @Test
  void anAcceptedRecordIsReportedAgainForAnotherCause() throws IOException {
    String other = "def SUB : RR<\"sub\">; " + WINNERS.replaceFirst("ADD", "SUB");
    session.write("Test.td", other + FAMILY);
    assertThat(fresh()).containsExactly("Test.td 4 shadowed-pattern");
  }

  @Test
  void aNewWinnerIsAnnotatedAsWellAsItsOldVictim() throws IOException {
    String winner = "let AddedComplexity = 1 in def : Pat<(udiv GPR:$a, GPR:$b), (ADD $b, $a)>;\n";
    session.write("Test.td", WINNERS + FAMILY + winner);
    assertThat(session.lint("Demo.td", "--format", "github").out().lines())
        .satisfiesExactly(
            victim -> assertThat(victim).startsWith("::warning file=Test.td,line=2,"),
            cause ->
                assertThat(cause)
                    .startsWith("::warning file=Test.td,line=7,")
                    .contains("This causes a finding at Test.td:2."));
  }

  @Test
  void onlyWhatTheBuildRejectsCannotBeAccepted() throws IOException {
    session.write("tdlens.json", "{\"rules\": {\"shadowed-pattern\": \"error\"}}");
    session.write("Test.td", WINNERS + FAMILY + "def X : Nope;\n");
    assertThat(
            session
                .lint("Demo.td", "--format", "json", "--write-baseline", "accepted.json")
                .findings("code"))
        .containsExactly("unknown-name");
  }

  @Test
  void aBaselineThatTheSettingsNameMustExist() throws IOException {
    session.write("tdlens.json", "{\"baseline\": \"gone.json\"}");
    Session.Outcome outcome = session.lint("Demo.td");
    assertThat(outcome.status()).isEqualTo(ExitStatus.FAILED);
    assertThat(outcome.err()).contains("gone.json: no such baseline");
  }
}
