package dev.tdlens.server.cli.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tdlens.compiler.testing.RealLlvm;
import dev.tdlens.server.cli.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code diff} says of a change. */
class DiffTest {
  private static final String OLD =
      """
      def SUB : RR<"sub">;
      def XOR : RR<"xor">;
      def GET : Inst<(outs GPR:$d), (ins GPR:$p), "get $d, $p">;
      def : Pat<(srl GPR:$a, GPR:$b), (SUB $a, $b)>;
      def : Pat<(i32 (load GPR:$p)), (GET $p)>;
      """;
  private static final String SMALL = "def : Pat<(srl GPR:$a, uimm4:$k), (ADDI $a, $k)>;\n";

  @TempDir Path folder = Path.of("");

  private Session.Outcome diff(String now, String... more) throws IOException {
    Session.in(Files.createDirectories(folder.resolve("old one"))).withBackend(OLD);
    Session.in(Files.createDirectories(folder.resolve("new"))).withBackend(now);
    return Session.in(folder)
        .run(
            Stream.concat(
                    Stream.of("diff", "--builtin-includes", "old one/Demo.td", "new/Demo.td"),
                    Stream.of(more))
                .toArray(String[]::new));
  }

  @Test
  void renumberedRecordsAndRenamedOperandsAreNoChange() throws IOException {
    Session.Outcome outcome = diff("def;\n\n" + OLD.replace("$a", "$x").replace("\n", "\r\n"));

    assertThat(outcome.out()).isEqualTo("No record or pattern differs.\n");
    assertThat(outcome.status()).isZero();
  }

  @Test
  void aNewPatternShowsWhatItTakes() throws IOException {
    Session.Outcome outcome = diff(OLD + SMALL);

    assertThat(outcome.out())
        .containsSubsequence(
            "Selections (1)",
            "(i32 (srl i32:$a, (i32 ",
            "was (SUB $a, $b) at old one/Test.td:4",
            "now (ADDI $a, $k) at new/Test.td:6",
            "Patterns (1)",
            "added (srl GPR:$a, uimm4:$k)");
    assertThat(outcome.status()).isEqualTo(1);
  }

  @Test
  void aRemovedPatternLosesItsSelectionAndItsInferredFlags() throws IOException {
    assertThat(diff(OLD.replace("def : Pat<(i32 (load", "// ")).out())
        .containsSubsequence(
            "now not selected",
            "altered GET",
            "mayLoad was 1 (inferred), now 0 (inferred)",
            "removed (load");
  }

  @Test
  void recordsThatChangeAlikeAreToldTogether() throws IOException {
    assertThat(diff(OLD.replaceAll("(def \\w+ : RR)", "let Size = 6 in $1")).out())
        .containsSubsequence(
            "Instructions (2)", "altered SUB", "Size was 4, now 6", "likewise XOR");
  }

  @Test
  void markdownKeepsTheUsersTextAsText() throws IOException {
    assertThat(diff(OLD.replace("\"xor\"", "\"`<b>\""), "--format", "markdown").out())
        .startsWith("### Instructions (1)\n\n- altered `XOR`")
        .contains("now `` \"`<b>");
  }

  @Test
  void sinceReadsTheRevisionAndLeavesTheFilesAlone() throws IOException {
    Session session = Session.in(folder).withBackend(OLD);
    for (String words :
        List.of(
            "init -q",
            "add .",
            "-c user.name=Test -c user.email=test@example.com commit -qm Start")) {
      RealLlvm.run(
          Stream.concat(Stream.of("git", "-C", folder.toString()), Stream.of(words.split(" ")))
              .toList());
    }
    session.write("Test.td", OLD + SMALL);

    assertThat(session.run("diff", "--builtin-includes", "--since", "HEAD", "Demo.td").out())
        .contains("was (SUB $a, $b) at HEAD:Test.td:4", "now (ADDI $a, $k) at Test.td:6");
    assertThat(session.read("Test.td")).isEqualTo(OLD + SMALL);
    assertThat(session.run("diff", "--builtin-includes", "--since", "nope", "Demo.td").err())
        .contains("no revision 'nope'");
  }
}
