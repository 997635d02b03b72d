package dev.tdlens.server.lsp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.tdlens.server.lsp.hover.SemanticHighlights;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionContext;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.DocumentSymbolParams;
import org.eclipse.lsp4j.FoldingRangeRequestParams;
import org.eclipse.lsp4j.InlayHintParams;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.SemanticTokensParams;
import org.eclipse.lsp4j.SymbolKind;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.WorkspaceSymbol;
import org.eclipse.lsp4j.WorkspaceSymbolParams;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StructureTest extends EditorFixture {
  private static final Range EVERYTHING = new Range(new Position(0, 0), new Position(999, 0));

  @Test
  void outlineNestsDeclarationsAndSkipsBlocks() {
    editor.type(
        "class C { int x; } multiclass M { def a # b; } let x = 1 in { def : Pat<(add $a), (b)>; } def broken :");
    List<DocumentSymbol> outline =
        editor
            .documents()
            .documentSymbol(new DocumentSymbolParams(editor.document()))
            .join()
            .stream()
            .map(Either::getRight)
            .toList();

    assertThat(outline)
        .extracting(DocumentSymbol::getName)
        .containsExactly("C", "M", "Pat (add $a)", "broken");
    assertThat(outline)
        .flatExtracting(DocumentSymbol::getChildren)
        .extracting(DocumentSymbol::getName)
        .containsExactly("x", "a # b");
  }

  @Test
  void workspaceSymbolsIncludeComposedNames() {
    editor.type("class Zebra; multiclass M { def bra; } defm Ze : M; def ZanyEbra;");

    assertThat(
            editor
                .server
                .getWorkspaceService()
                .symbol(new WorkspaceSymbolParams("zebra"))
                .join()
                .getRight())
        .extracting(WorkspaceSymbol::getName, WorkspaceSymbol::getKind)
        .containsExactly(
            tuple("Zebra", SymbolKind.Class),
            tuple("Zebra", SymbolKind.Constant),
            tuple("ZanyEbra", SymbolKind.Constant));
  }

  @Test
  void foldsCommentsBlocksAndInactiveText() {
    editor.type(
        "// a\n// b\nlet x = 1 in {\n  def a {\n    int x;\n  }\n}\n#ifdef A\nb\nc\n#endif\n");

    assertThat(
            editor
                .documents()
                .foldingRange(new FoldingRangeRequestParams(editor.document()))
                .join())
        .extracting(range -> range.getStartLine() + "-" + range.getEndLine())
        .containsExactly("0-1", "2-5", "3-4", "7-9");
  }

  @Test
  void tokensTellNamesApartAndFadeInactiveText() {
    editor.type("class C<int n> { int x = n; }\n#ifdef A\ndef a;\n#endif\ndef b : C<1>;");

    assertThat(tokens())
        .containsExactly(
            "C class",
            "n parameter",
            "x property",
            "n parameter",
            "def a; comment",
            "b enumMember",
            "C class");
  }

  @Test
  void deadPatternIsFaded() {
    String dead = "def : Pat<(rotl GPR:$x, GPR:$y), (TWO $y, $x)>;";
    editor.type(INSTRUCTIONS + "def : Pat<(rotl GPR:$x, GPR:$y), (TWO $x, $y)>;\n" + dead);

    assertThat(tokens())
        .filteredOn(token -> token.endsWith("comment"))
        .containsExactly(dead + " comment");
  }

  private List<String> tokens() {
    List<Integer> data =
        editor
            .documents()
            .semanticTokensFull(new SemanticTokensParams(editor.document()))
            .join()
            .getData();
    List<String> lines = editor.typed().text().lines().toList();
    List<String> tokens = new ArrayList<>();
    int line = 0;
    int column = 0;
    for (int at = 0; at < data.size(); at += 5) {
      line += data.get(at);
      column = data.get(at + 1) + (data.get(at) == 0 ? column : 0);
      String type = SemanticHighlights.LEGEND.getTokenTypes().get(data.get(at + 3));
      tokens.add(lines.get(line).substring(column, column + data.get(at + 2)) + " " + type);
    }
    return tokens;
  }

  @Test
  void hintsNameArgumentsAndTypes() {
    editor.type(
        INSTRUCTIONS
            + "def : Pat<(rotl GPR:$x, (i32 1)), (ONE $x)>;\nclass C<int a, int b>; class D<int a> : C<a, 2>;");
    List<TextEdit> hints =
        editor
            .documents()
            .inlayHint(new InlayHintParams(editor.document(), EVERYTHING))
            .join()
            .stream()
            .map(
                hint ->
                    new TextEdit(
                        new Range(hint.getPosition(), hint.getPosition()),
                        "{" + hint.getLabel().getLeft() + "}"))
            .toList();

    assertThat(editor.typed().after(hints))
        .contains(
            "(rotl{:i32} GPR:$x{:i32}, (i32 1))", "{result:}(ONE{:i32} $x{:i32})", "C<a, {b:}2>");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      class Colour; def a : Col‸uor;                 | Colour | def a : Colour;
      def F : I<(outs FPR:$d), (ins FPR:$a), [(set FPR:$d, (sint_to_fp (‸fp_to_sint FPR:$a)))]>; | Cast to i32 | (i32 (fp_to_sint FPR:$a))
      def MOVE : I<(outs), (ins GPR:$a, GPR:$b), [(store (‸load GPR:$a), GPR:$b)]>; | Cast to i32 | (i32 (load GPR:$a))
      def : Pat<(rotl GPR:$x, GPR:$y), (TWO $x, $y)>;~  def : Pat<(‸rotl GPR:$x, GPR:$y), (TWO $y, $x)>; | Allow | ~  // tdlens: allow(shadowed-pattern)~  def
      """)
  void quickFixClearsItsFinding(String marked, String title, String repaired) {
    assertThat(editor.type(INSTRUCTIONS + marked.replace('~', '\n'))).isNotEmpty();
    CodeActionParams here =
        new CodeActionParams(
            editor.document(),
            new Range(editor.cursor(), editor.cursor()),
            new CodeActionContext(List.of()));
    CodeAction action =
        editor.documents().codeAction(here).join().stream()
            .map(Either::getRight)
            .filter(offered -> offered.getTitle().contains(title))
            .findFirst()
            .orElseThrow();
    String text =
        editor
            .typed()
            .after(
                action.getEdit().getChanges().getOrDefault(editor.uri(TestEditor.FILE), List.of()));

    assertThat(text).contains(repaired.replace('~', '\n'));
    assertThat(editor.type(text)).isEmpty();
  }
}
