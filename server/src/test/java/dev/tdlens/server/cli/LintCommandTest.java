package dev.tdlens.server.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrel.jsonschema.Validator;
import dev.harrel.jsonschema.ValidatorFactory;
import dev.harrel.jsonschema.providers.GsonNode;
import dev.tdlens.server.cli.Session.Outcome;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LintCommandTest {
  private static final String FIRST = "def : Pat<(sub GPR:$a, GPR:$b), (ADD $a, $b)>;\n";
  private static final String SHADOWED = "def : Pat<(sub GPR:$a, GPR:$b), (ADD $b, $a)>;\n";
  private static final String INFO = "def : Pat<(ctpop GPR:$a), (INC $a, 16)>;\n";

  private Session session = new Session(Path.of(""));

  @BeforeEach
  void makeFolder(@TempDir Path folder) throws IOException {
    session = Session.in(folder);
  }

  private List<String> codes(String... options) {
    List<String> arguments = new ArrayList<>(List.of("--format", "json"));
    arguments.addAll(List.of(options));
    return session.lint(arguments.toArray(String[]::new)).findings("line", "code");
  }

  @Test
  void textShowsTheSourceWithCaretsWhateverItsLineEndsAndTabs() throws IOException {
    Outcome outcome = session.withBackend((FIRST + "\t" + SHADOWED).replace("\n", "\r\n")).lint();
    assertThat(outcome.out())
        .startsWith("Test.td:2:12: warning: This pattern is never selected")
        .contains(
            """
             [shadowed-pattern]
                2 |     def : Pat<(sub GPR:$a, GPR:$b), (ADD $b, $a)>;
                  |               ^~~~~~~~~~~~~~~~~~~~
            Test.td:1:11: note: the pattern for 'ADD' matches (sub GPR:$a, GPR:$b) first
            """)
        .doesNotContain("\033", "\r");
    assertThat(outcome.err()).contains("built-in Target.td", "1 warning in 1 root.");
    assertThat(session.lint("--color", "always").out()).contains("\033[1;33mwarning:");
  }

  @Test
  void controlCharactersInTheSourceDoNotReachTheTerminal() throws IOException {
    assertThat(session.withBackend("def X : Nope; // \033[2J\n").lint().out())
        .contains("// ?[2J", "The built-in Target.td has only the basics");
  }

  @ParameterizedTest
  @CsvSource({"error, 0", "warning, 1", "info, 1", "never, 0"})
  void theExitStatusFollowsFailOn(String threshold, int status) throws IOException {
    assertThat(session.withBackend(FIRST + SHADOWED).lint("--fail-on", threshold).status())
        .isEqualTo(status);
  }

  @Test
  void infoIsInTextOnlyOnRequestAndAlwaysInJson() throws IOException {
    Outcome quiet = session.withBackend(INFO).lint();
    assertThat(quiet.status()).isZero();
    assertThat(quiet.out()).isEmpty();
    assertThat(quiet.err()).contains("--info shows 1 more");
    assertThat(session.lint("--info").out()).contains("info: ");
    assertThat(codes()).containsExactly("1 imm-range-mismatch");
  }

  @Test
  void githubAnnotationsEscapeTheirText() throws IOException {
    session.write("a,b.td", "assert false, \"100%\\n::error::\";\n");
    assertThat(session.lint("--format", "github").out())
        .startsWith("::error file=a%2Cb.td,line=1,endLine=1,col=")
        .contains("100%25%0A::error::")
        .hasLineCount(1);
  }

  @Test
  void sarifMeetsItsSchema() throws IOException {
    session.withBackend(FIRST + FIRST + SHADOWED + INFO).write("é x.td", "def X : Nope;");
    String sarif = session.lint("--format", "sarif").out();
    try (InputStream in = getClass().getResourceAsStream("/schema/sarif-schema-2.1.0.json")) {
      String schema = new String(Objects.requireNonNull(in).readAllBytes(), UTF_8);
      ValidatorFactory validator =
          new ValidatorFactory().withJsonNodeFactory(new GsonNode.Factory());
      Validator.Result result = validator.validate(schema, sarif);
      assertThat(result.getErrors()).isEmpty();
      assertThat(validator.validate(schema, sarif.replace("\"note\"", "\"info\"")).isValid())
          .isFalse();
    }
    assertThat(sarif).contains("\"uri\": \"%C3%A9%20x.td\"", "deletedRegion", "relatedLocations");
  }

  @Test
  void codeHostsGetPathsFromTheRepositorysRoot() throws IOException {
    session.write(".git", "");
    Session below = new Session(session.folder().resolve("lib")).withBackend(FIRST + SHADOWED);

    assertThat(below.lint("--format", "sarif").out())
        .contains(
            "\"uri\": \"lib/Test.td\"", "fullDescription", "tdlens/v1", "primaryLocationLineHash");
    assertThat(below.lint("--format", "github").out()).contains(" file=lib/Test.td,");
  }

  @Test
  void aNameStaysTextInEachFormat() throws IOException {
    session.write("A.td", "def \"[a](b){0}\\n\\\\\";\n".repeat(2));

    assertThat(session.lint("--format", "sarif").out()).contains("\\\\[a\\\\](b){{0}}\\n\\\\\\\\");
    assertThat(session.lint().out().lines().findFirst().orElseThrow())
        .contains("[a](b){0}\\n\\")
        .endsWith("]");
  }

  @Test
  void aSearchForShadowsThatIsCutShortSaysSo() throws IOException {
    String alike =
        """
        foreach n = 1...%d in
          def : Pat<(rotl GPR:$a, GPR:$b), (ADD $a, $b)>, Requires<[Predicate<"f(" # n # ")">]>;
        """;
    assertThat(session.withBackend(alike.formatted(200)).lint().err()).doesNotContain("Too many");
    assertThat(session.withBackend(alike.formatted(300)).lint().err())
        .contains("Too many patterns of ISD::ROTL are alike");
  }

  @Test
  void aFixIsAnnouncedOnlyIfItIsWritten() throws IOException {
    session.withBackend(FIRST + FIRST);
    // No draft can be made beside a file whose name is as long as a name may be.
    String longest = "x".repeat(252) + ".td";
    session.write(longest, SHADOWED.replace("sub", "xor").repeat(2));
    session.write("Test.td", FIRST + FIRST + "include \"" + longest + "\"\n");
    Outcome outcome = session.lint("--fix");

    assertThat(outcome.status()).isEqualTo(ExitStatus.FAILED);
    assertThat(outcome.err()).contains("fixed Test.td:2", "cannot write").doesNotContain("fixed x");
  }

  @Test
  void anAllowCommentCoversItsStatementAndAnIdleOneIsReported() throws IOException {
    session.withBackend(
        FIRST
            + """
            // tdlens: allow(shadowed-pattern) Kept for the next chip.
            def : Pat<
                (sub GPR:$a, GPR:$b), (ADD $b, $a)>;
            def : Pat<(sub GPR:$a, GPR:$b), (ADD $b, $a)>;
            def : Pat<(sub GPR:$a, GPR:$b), (ADD $b, $a)>; // tdlens: allow(shadowed-pattern, duplicate-patern)
            // tdlens: allow(imm-range-mismatch)
            let AddedComplexity = 1 in {
              def : Pat<(cttz GPR:$a), (INC $a, 1)>;
              def : Pat<(ctlz GPR:$a), (INC $a, 99)>;
            }
            """);
    assertThat(codes()).containsExactly("5 shadowed-pattern", "6 unused-allow");
    assertThat(session.lint().out()).contains("Did you mean 'duplicate-pattern'?");
  }

  @Test
  void aCppFileMeansItsRootAndHasAllowCommentsToo() throws IOException {
    session
        .withBackend("")
        .write(
            "DemoISelLowering.cpp",
            """
          DemoTargetLowering::DemoTargetLowering(const TargetMachine &TM) : TargetLowering(TM) {
            addRegisterClass(MVT::i32, &Demo::GPRRegClass); // tdlens: allow(legal-op-without-pattern)
            // tdlens: allow(custom-without-lowering)
            setOperationAction(ISD::CTLZ, MVT::i32, Expand);
          }
          """);

    assertThat(codes("DemoISelLowering.cpp")).containsExactly("3 unused-allow");
  }

  @ParameterizedTest
  @CsvSource({"ISD::ROTL, i32", "rotl, MVT::i32"})
  void anActionInTheSettingsMayBeSpeltAsInPatternsOrInCpp(String opcode, String type)
      throws IOException {
    session.withBackend(FIRST.replace("sub", "rotl"));
    session.write(
        "tdlens.json", "{\"actions\": {\"%s\": {\"%s\": \"Expand\"}}}".formatted(opcode, type));

    assertThat(codes()).containsExactly("1 pattern-for-expanded-op");
  }

  @Test
  void aBaselineWrittenDespiteErrorsComesWithANote() throws IOException {
    Outcome outcome = session.withBackend("def X : Nope;").lint("--write-baseline", "old.json");

    assertThat(outcome.err()).contains("errors cannot be accepted");
    assertThat(outcome.status()).isEqualTo(ExitStatus.FINDINGS);
  }

  @Test
  void anErrorCannotBeAllowed() throws IOException {
    session.withBackend("def X : Nope; // tdlens: allow(unknown-name)\n");
    assertThat(codes()).containsExactly("1 unknown-name");
  }

  @Test
  void settingsChangeSeveritiesAndEnableOutranksThem() throws IOException {
    session.withBackend(FIRST + SHADOWED + INFO);
    session.write(
        "tdlens.json",
        "{\"rules\": {\"shadowed-pattern\": \"off\", \"imm-range-mismatch\": \"error\"}}");
    assertThat(session.lint("--format", "json").findings("severity", "code"))
        .containsExactly("error imm-range-mismatch");
    assertThat(codes("--enable", "shadowed-pattern")).contains("2 shadowed-pattern");
  }

  @Test
  void rootsThatShareAFileReportItsFindingsOnce() throws IOException {
    session.withBackend(FIRST + SHADOWED).write("Wider.td", "include \"Demo.td\"\n");
    assertThat(session.lint().err()).contains("1 warning in 2 roots.");
  }

  @Test
  void aBaselineSurvivesMovedLinesAndLetsNewFindingsThrough() throws IOException {
    session.withBackend(FIRST + SHADOWED);
    assertThat(session.lint("--write-baseline", "old.json").status()).isZero();
    assertThat(session.read("old.json")).contains("\"version\": 2", "\"target\": \"Demo\"");

    String moved =
        "def : Pat<(abs GPR:$a), (INC $a, 1)>;\n\n" + FIRST + SHADOWED.replace(", G", ",  G");
    session.write("Test.td", moved);
    assertThat(codes("--baseline", "old.json")).isEmpty();
    session.write("Test.td", moved + SHADOWED + "def X : Nope;\n");
    assertThat(codes("--baseline", "old.json"))
        .containsExactly("5 shadowed-pattern", "6 unknown-name");
  }

  @Test
  void fixRemovesDuplicatesAndIdleCommentsAndNothingElse() throws IOException {
    String loop = "foreach n = [1, 2] in\n  def : Pat<(abs GPR:$a), (INC $a, 1)>;\n";
    String broken =
        FIRST + FIRST + SHADOWED.strip() + " // tdlens: allow(dropped-pattern)\n" + loop;
    session.withBackend(broken.replace("\n", "\r\n"));
    assertThat(codes("--fix")).containsExactly("2 shadowed-pattern", "4 duplicate-pattern");
    assertThat(session.read("Test.td")).isEqualTo((FIRST + SHADOWED + loop).replace("\n", "\r\n"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/*\n// tdlens: allow(duplicate-pattern)\n*/\n",
        "defvar text = \"a // tdlens: allow(duplicate-pattern) b\";\n",
        "#ifdef SLOW\n// tdlens: allow(duplicate-pattern)\n" + FIRST + "#endif\n",
        "// tdlens: allow(duplicate-pattern)\n#ifdef SLOW\n" + FIRST + "#endif\n"
      })
  void whatOnlyLooksLikeAnIdleAllowCommentIsLeftAlone(String text) throws IOException {
    session.withBackend(FIRST + text);
    assertThat(codes("--fix")).isEmpty();
    assertThat(session.read("Test.td")).isEqualTo(FIRST + text);
  }

  @Test
  void fixKeepsAnAllowCommentThatOtherMacrosMayNeed() throws IOException {
    String text = "#ifdef SLOW\n" + FIRST + "#endif\n// tdlens: allow(duplicate-pattern)\n" + FIRST;
    session.withBackend(text);
    assertThat(codes("--fix")).containsExactly("4 unused-allow");
    assertThat(codes("-D", "SLOW")).isEmpty();
    assertThat(session.read("Test.td")).isEqualTo(text);
  }

  @Test
  void fixLeavesAFileAloneThatItCannotWriteBackFaithfully() throws IOException {
    byte[] latin1 = ("// café\n" + FIRST + FIRST).getBytes(ISO_8859_1);
    Path file = Files.write(session.withBackend("").folder().resolve("Test.td"), latin1);
    assertThat(session.lint("--fix").err()).contains("Test.td is not fixed: it is not UTF-8");
    assertThat(file).hasBinaryContent(latin1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          lint Nope.td                       | Nope.td: no such file or folder.
          lint empty                         | there is no .td file in empty.
          lint --format xml                  | --format
          lint --llvm new                    | --llvm takes a release such as 22
          lint --enable shadowed-patern      | Did you mean 'shadowed-pattern'?
          lint --baseline A.td               | is not a baseline: it is not valid JSON at line 1
          lint --baseline future.json        | version 3
          lint --write-baseline no/b.json    | its folder does not exist
          lint --write-baseline A.td         | is not a baseline, and is left as it is
          lint --settings none.json          | no such settings file
          records empty                      | empty is not a file
          records A.td Alpah                 | Did you mean 'Alpha'?
          explain glue-record-idx            | Did you mean 'glue-record-index'?
          lnit                               | lnit
          """)
  void aMistakeGetsAMessageAndStatusTwo(String command, String message) throws IOException {
    session.write("A.td", "def Alpha;");
    session.write("empty/notes.txt", "");
    session.write("future.json", "{\"version\": 3}");
    Outcome outcome = session.run(command.split(" "));
    assertThat(outcome.status()).isEqualTo(ExitStatus.FAILED);
    assertThat(outcome.err()).contains(message).doesNotContain("Exception", "\tat ");
    assertThat(outcome.out()).isEmpty();
  }

  @Test
  void recordsPrintsDefsAndKeepsErrorsOffStandardOutput() throws IOException {
    session.write("A.td", "class C { int n = 1; }\n#ifdef X\ndef B : C;\n#endif\ndef A : Nope;\n");
    Outcome outcome = session.run("records", "A.td", "-DX", "--llvm", "99");
    assertThat(outcome.out()).isEqualTo("def B {\t// C\n  int n = 1;\n}\n");
    assertThat(outcome.err()).contains("A.td:5:9: error:", "LLVM 99 is newer");
    assertThat(outcome.status()).isEqualTo(ExitStatus.FINDINGS);
  }
}
