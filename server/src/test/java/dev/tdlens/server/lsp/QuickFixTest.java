package dev.tdlens.server.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tdlens.compiler.check.Rules;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionContext;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The editor offers a fix only after its trial on the text as it is. */
class QuickFixTest {
  private static final String ROTATE = "def : Pat<(rotl GPR:$a, GPR:$b), (ADD $a, $b)>;\n";

  private TestEditor editor;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    editor =
        TestEditor.onDemoBackend(
            folder,
            TestEditor.MODERN.replace(
                "\"codeAction\": {", "\"codeAction\": {\"disabledSupport\": true, "));
  }

  @AfterEach
  void stop() throws IOException {
    editor.close();
  }

  private List<CodeAction> actions() {
    Range here = new Range(editor.cursor(), editor.cursor());
    CodeActionContext context = new CodeActionContext(List.of(), List.of(CodeActionKind.QuickFix));
    return editor
        .documents()
        .codeAction(new CodeActionParams(editor.document(), here, context))
        .join()
        .stream()
        .map(Either::getRight)
        .toList();
  }

  @Test
  void theWinnersLineIsMarkedAndOffersTheRepair() {
    List<Diagnostic> shown =
        editor.type(
            "let AddedComplexity = 10 in ‸"
                + ROTATE
                + "def : Pat<(rotl GPR:$a, uimm4:$k), (INC $a, uimm4:$k)>;\n");

    assertThat(shown)
        .filteredOn(each -> each.getRange().getStart().getLine() == 0)
        .singleElement()
        .satisfies(
            mark -> {
              assertThat(mark.getSeverity()).isEqualTo(DiagnosticSeverity.Information);
              assertThat(mark.getMessage().getLeft())
                  .startsWith("This hides the pattern at Instrs.td:2.");
              assertThat(mark.getTags()).isNull();
            });
    CodeAction repair = actions().get(0);
    assertThat(repair.getTitle()).startsWith("Give the pattern for 'INC' AddedComplexity = 7,");
    String repaired =
        editor
            .typed()
            .after(
                repair.getEdit().getChanges().getOrDefault(editor.uri(TestEditor.FILE), List.of()));
    assertThat(editor.type(repaired)).isEmpty();
  }

  @Test
  void aFixIsWithdrawnWhenAnotherRootComesToNeedTheText() throws IOException {
    String include = "include \"Instrs.td\"\n";
    editor.write("Other.td", Rules.examplePrelude() + ROTATE + include);
    editor.write("Demo.td", Rules.examplePrelude() + ROTATE + include);
    editor.type("‸" + ROTATE);
    assertThat(actions().get(0).getIsPreferred()).isTrue();

    editor.write("Other.td", Rules.examplePrelude() + include);
    assertThat(actions().get(0))
        .satisfies(
            removal -> {
              assertThat(removal.getEdit()).isNull();
              assertThat(removal.getDisabled().getReason()).contains("Other.td may need");
            });
  }

  @Test
  void aFixOfAnEarlierTextIsNotOffered() {
    editor.type(ROTATE + "‸" + ROTATE);
    editor.set(TestEditor.FILE, ROTATE.replace("rotl", "rotr") + ROTATE);

    assertThat(actions()).isEmpty();
  }
}
