package dev.tdlens.server.lsp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import dev.tdlens.server.lsp.panel.SampleRuns;
import dev.tdlens.server.lsp.panel.TableRows;
import dev.tdlens.server.lsp.protocol.Commands;
import dev.tdlens.server.lsp.protocol.RootStatus;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.eclipse.lsp4j.CodeLensParams;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.ExecuteCommandParams;
import org.eclipse.lsp4j.ShowDocumentParams;
import org.eclipse.lsp4j.TextDocumentPositionParams;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PanelTest extends EditorFixture {
  private static final String PATTERN =
      "def p : Pat<«(‸rotl GPR:$x, GPR:$y)», (TWO $x, $y)>, Requires<[HasDSP]>;";

  @BeforeEach
  void typePattern() {
    editor.type(INSTRUCTIONS + PATTERN);
  }

  private TextDocumentPositionParams here() {
    return new TextDocumentPositionParams(editor.document(), editor.cursor());
  }

  @Test
  void statusNamesTheRoot() {
    PanelService.DocumentStatus status =
        editor.server.status(new PanelService.About(editor.document())).join();

    assertThat(status.status().root()).isEqualTo(editor.uri("Demo.td"));
    assertThat(status.status().builtinIncludes()).isTrue();
    assertThat(status.roots()).containsExactly(editor.uri("Demo.td"));
    assertThat(
            editor
                .client
                .await(RootStatus.class, told -> told.state().equals("ready"))
                .generation())
        .isPositive();
  }

  @Test
  void rowsLinkToSourceAndBack() {
    TableRows.Line last = editor.server.rowsAtPosition(here()).join().get(0);
    TableRows.Page page =
        editor.server.tableRows(new PanelService.Page(editor.document(), last.index(), 1)).join();

    assertThat(last.location())
        .isEqualTo(
            new org.eclipse.lsp4j.Location(
                editor.uri(TestEditor.FILE), editor.typed().ranges().get(0)));
    assertThat(last.entry()).extracting(TableRows.Entry::record).isEqualTo("p");
    assertThat(page.rows()).containsExactly(last);
    assertThat(
            editor
                .server
                .rowAtOffset(new PanelService.Offset(editor.document(), last.offset() + 1))
                .join())
        .isEqualTo(last);
    assertThat(
            editor
                .server
                .rowAtOffset(new PanelService.Offset(editor.document(), page.bytes()))
                .join())
        .isNull();
  }

  @Test
  void tableFollowsEdits() {
    PanelService.Page none = new PanelService.Page(editor.document(), -5, 0);
    TableRows.Page before = editor.server.tableRows(none).join();
    editor.set(TestEditor.FILE, INSTRUCTIONS);
    TableRows.Page after = editor.server.tableRows(none).join();

    assertThat(after.entries()).isEqualTo(before.entries() - 1);
    assertThat(after.generation()).isGreaterThan(before.generation());
  }

  private SampleRuns.Input sample() {
    return new Gson().fromJson(editor.server.sample(here()).join(), SampleRuns.Input.class);
  }

  private JsonObject run(SampleRuns.Input input) {
    return editor
        .server
        .select(
            new PanelService.Select(
                editor.document(),
                input.dag(),
                false,
                input.features(),
                input.assume(),
                input.pattern()))
        .join();
  }

  private String headline(SampleRuns.Input input) {
    return run(input).getAsJsonObject("headline").get("title").getAsString();
  }

  @Test
  void sampleOfAPatternSelectsIt() {
    SampleRuns.Input sample = sample();
    JsonObject run = run(sample);

    assertThat(sample.features())
        .contains("dsp")
        .isSubsetOf(editor.server.features(new PanelService.About(editor.document())).join());
    assertThat(run.get("instructions").toString()).contains("\"TWO\"");
    assertThat(run.get("stages").toString()).contains(editor.uri(TestEditor.FILE));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "def : Pat<(rotl (load place:$p), GPR:$y), (TWO place:$p, $y)>;",
        "def : Pat<(rotl (place GPR:$p), GPR:$y), (TWO $p, $y)>;",
        "def : Pat<(rotl (loose GPR:$p), GPR:$y), (TWO $p, $y)>;",
        "def : Pat<(rotl Scaled<2>:$p, GPR:$y), (TWO $p, $y)>;",
        "def : Pat<(i32 slot:$p), (ONE slot:$p)>;",
        "def : Pat<(rotl GPR:$x, lucky), (ONE $x)>;",
        "def : Pat<(Cheap<rotl> GPR:$x, GPR:$y), (TWO $x, $y)>;",
        "def : Pat<(twice GPR:$x, GPR:$y), (TWO $x, $y)>;",
        "def : Pat<(rotl GPR:$x, once), (ONE $x)>;",
        "def : Pat<(rotl computed:$x, GPR:$y), (TWO $x, $y)>;",
      })
  void runKeepsThePatternsOwnOperandsAndAssumptions(String pattern) {
    editor.type(
        INSTRUCTIONS
            + """
            def place : ComplexPattern<i32, 1, "selectPlace">;
            def loose : ComplexPattern<untyped, 1, "selectLoose">;
            def slot : ComplexPattern<i32, 1, "selectSlot", [frameindex]>;
            class Scaled<int n> : ComplexPattern<i32, 1, "selectScaled<" # n # ">">;
            class Cheap<SDNode op> : PatFrag<(ops node:$a, node:$b), (op node:$a, node:$b), [{ return f(N); }]>;
            def twice : PatFrag<(ops node:$a, node:$b), (rotl (bswap node:$b), node:$a), [{ return g(N); }]>;
            def lucky : ImmLeaf<i32, [{ return isLucky(Imm); }]>;
            def once : PatLeaf<(i32 imm), [{ return N->hasOneUse() && N->getZExtValue() == 1024; }]>;
            def computed : PatLeaf<(i32 GPR:$v), [{ return N->getOpcode() != ISD::CopyFromReg; }]>;
            def : Pat<(rotl GPR:$x, GPR:$y), (TWO $y, $x)>;
            ‸"""
            + pattern);

    assertThat(headline(sample())).isEqualTo("This pattern wins");
    assertThat(editor.hover()).startsWith("**This pattern wins**").contains(sample().dag());
  }

  @Test
  void patternWhosePredicateNothingMeetsHasNoSample() {
    editor.type(
        INSTRUCTIONS
            + "def never : ImmLeaf<i32, [{ return false; }]>;\n"
            + "‸def : Pat<(rotl GPR:$x, never), (ONE $x)>;");

    assertThatThrownBy(this::sample)
        .hasMessageContaining("no value was found that 'never' accepts");
    assertThat(editor.hover()).startsWith("**No sample run:**");
  }

  @Test
  void runOfAWrongPatternHasTheValueOfEachNode() {
    assertThat(run(sample()).has("counterexample")).isFalse();
    editor.type(
        INSTRUCTIONS
            + "def ROT : I<(outs GPR:$d), (ins GPR:$x, GPR:$y)>;\n"
            + "def : Pat<(rotl GPR:$x, GPR:$y), (ROT $x, $y)>;\n"
            + "‸def : Pat<(rotr (rotl GPR:$x, GPR:$y), GPR:$z), (ROT (ROT $x, $y), $z)>;");

    JsonObject example = run(sample()).getAsJsonObject("counterexample");
    assertThat(example.getAsJsonObject("inputs").keySet()).containsExactly("$x", "$y", "$z");
    assertThat(example.get("source").toString())
        .containsSubsequence("(rotl $x, $y)", "(rotr ", example.get("expected").toString());
    assertThat(example.get("result").toString())
        .containsSubsequence("(ROT $x, $y)", "(ROT (ROT", example.get("actual").toString());
  }

  @Test
  void runStaysAboutItsPatternThroughAnEdit() {
    SampleRuns.Input sample = sample();
    editor.type(INSTRUCTIONS + "def rival : Pat<(rotl GPR:$x, GPR:$y), (TWO $y, $x)>;\n" + PATTERN);

    assertThat(headline(sample)).isEqualTo("This pattern loses to 'rival'");
  }

  @Test
  void blankSpaceInABlockMeansTheDefOnItsLineOrNothing() {
    String block =
        INSTRUCTIONS
            + "let AddedComplexity = 1 in {\n  def : Pat<(bswap GPR:$x), (ONE $x)>;\n%s\n"
            + "%s  def : Pat<(ctpop GPR:$x), (ONE $x)>;\n}";
    editor.type(block.formatted("", "‸"));
    assertThat(sample().dag()).contains("ctpop");

    editor.type(block.formatted("‸", ""));
    assertThatThrownBy(this::sample).hasMessageContaining("There is no pattern at Instrs.td:8.");
  }

  @Test
  void lineOfAMulticlassShowsTheCopyThatItsFindingIsAbout() {
    List<Diagnostic> found =
        editor.type(
            INSTRUCTIONS
                + """
                def first : Pat<(ctpop GPR:$x), (TWO $x, $x)> { let AddedComplexity = 5; }
                multiclass M<SDNode op> { ‸def : Pat<(op GPR:$x), (ONE $x)>; }
                defm : M<bswap>;
                defm : M<ctpop>;
                """);
    TableRows.Line last = editor.server.rowsAtPosition(here()).join().get(1);

    assertThat(found).isNotEmpty();
    assertThat(sample().dag()).contains("ctpop");
    assertThat(editor.hover()).startsWith("**This pattern loses to 'first'**");
    assertThat(
            Stream.of(last.location(), last.defm()).map(at -> at.getRange().getStart().getLine()))
        .containsExactly(6, 8);
  }

  private List<TableRows.Line> search(String query) {
    return editor
        .server
        .searchRows(new PanelService.Search(editor.document(), query))
        .join()
        .rows()
        .stream()
        .map(index -> new PanelService.Page(editor.document(), index, 1))
        .map(page -> editor.server.tableRows(page).join().rows().get(0))
        .toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"TWO", "two", "rotl", "(rotl GPR:$other, GPR:$names)", "Instrs.td:6"})
  void searchFindsAPattern(String query) {
    assertThat(search(query)).isEqualTo(editor.server.rowsAtPosition(here()).join());
  }

  @Test
  void searchFindsOpcodesAndTakesNoNumberForAnOffset() {
    assertThat(search("ISD::ROTL")).singleElement().asString().contains("TARGET_VAL(ISD::ROTL)");
    assertThat(search("OPC_CheckPatternPredicate")).isNotEmpty();
    assertThat(search("(rotl GPR:$a, 25)")).isEmpty();
    assertThat(search("Instrs.td:2")).isEmpty();
  }

  @Test
  void anchorFindsItsRowAfterAnEdit() {
    TableRows.Line before = search("ISD::ROTL").get(0);
    editor.type(INSTRUCTIONS + "def : Pat<(rotr (bswap GPR:$x), (i32 3)), (ONE $x)>;\n" + PATTERN);
    TableRows.Anchor anchor = Objects.requireNonNull(before.anchor());
    TableRows.Line after =
        editor.server.rowAtAnchor(new PanelService.Anchored(editor.document(), anchor)).join();

    assertThat(after.offset()).isNotEqualTo(before.offset());
    assertThat(after).isEqualTo(search("ISD::ROTL").get(0));
  }

  @Test
  void failedSwitchListsItsCasesInTheBlockOfTheLog() {
    editor.type(INSTRUCTIONS + "def : Pat<(bswap GPR:$x), (ONE $x)>;\n" + PATTERN);
    String log =
        """
        Optimized legalized selection DAG: %bb.2 'spin:loop'
        ===== Instruction selection begins: %bb.2 'loop'
        ISEL: Starting selection on root node: t3: i32 = rotr t1, t2
          Match failed at index 0
        """;
    JsonObject resolved =
        editor.server.trace(new PanelService.Trace(editor.document(), log)).join();

    assertThat(resolved.toString())
        .contains("\"function\":\"spin\"", "\"block\":\"%bb.2 loop\"")
        .containsPattern("no case fitted the node's opcode; the cases are [\\w:, ]*ISD::ROTL");
  }

  @Test
  void unreadableDagIsRefused() {
    assertThatThrownBy(
            () ->
                editor
                    .server
                    .select(
                        new PanelService.Select(
                            editor.document(), "(rotk i32:$a)", false, null, null, null))
                    .join())
        .hasMessageContaining("rotk");
  }

  @Test
  void logIsResolvedToItsPattern() {
    int offset = editor.server.rowsAtPosition(here()).join().get(0).offset();
    JsonObject log =
        editor
            .server
            .trace(
                new PanelService.Trace(
                    editor.document(), "  Match failed at index " + offset + "\n"))
            .join();

    assertThat(log.get("events").toString())
        .contains("OPC_MorphNodeTo", editor.uri(TestEditor.FILE));
  }

  @Test
  void lensesOpenThePanels() {
    assertThat(editor.documents().codeLens(new CodeLensParams(editor.document())).join())
        .extracting(lens -> lens.getCommand().getCommand())
        .containsExactly("tdlens.runPatternInPanel", "tdlens.showRowsInPanel");
  }

  @Test
  void rowsCanBeShownAsADocument() throws IOException {
    editor
        .server
        .getWorkspaceService()
        .executeCommand(new ExecuteCommandParams(Commands.SHOW_ROWS, List.of(here())))
        .join();
    String shown = editor.client.await(ShowDocumentParams.class, any -> true).getUri();

    assertThat(Files.readString(Path.of(URI.create(shown))))
        .contains("OPC_CheckPatternPredicate", "// Src: (rotl");
  }
}
