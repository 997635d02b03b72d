package dev.tdlens.server.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tdlens.grammar.text.SourceFile;
import dev.tdlens.server.lsp.protocol.Ranges;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.eclipse.lsp4j.CodeActionContext;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.CodeLensParams;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.DefinitionParams;
import org.eclipse.lsp4j.DocumentSymbolParams;
import org.eclipse.lsp4j.FoldingRangeRequestParams;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.InlayHintParams;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.ReferenceContext;
import org.eclipse.lsp4j.ReferenceParams;
import org.eclipse.lsp4j.RenameParams;
import org.eclipse.lsp4j.SemanticTokensParams;
import org.eclipse.lsp4j.SignatureHelpParams;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TypeHierarchyPrepareParams;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every kind of request is answered everywhere in text that is cut off or mangled. */
class HalfTypedTest extends EditorFixture {
  private static final String WHOLE =
      INSTRUCTIONS
          + """
          // A comment.
          multiclass Rotate<SDNode op, list<int> counts = [1]> {
            let Size = 4 in def rr : I<(outs GPR:$d), (ins GPR:$a), [(set GPR:$d, (op GPR:$a, GPR:$a))]>;
            foreach n = counts in
              def : Pat<(op GPR:$a, (i32 n)), (!cast<I>(NAME # "rr") $a)> { string s = "$a"; }
          }
          #ifndef OFF
          defset list<I> All = { defm ROL : Rotate<rotl, counts = !foreach(i, [1, 2], !add(i, 1))>; }
          #endif
          if !eq(ROLrr.Size, 4) then { deftype T = bits<2>; } else dump All[0].Size{1-0};
          """;

  private static final List<String> PIECES =
      List.of("", "{", "}", "(", "<", "\"", "$", "!", ".", "let ", "[{");

  static IntStream seeds() {
    return IntStream.range(0, 20);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void noRequestFails(int seed) {
    Random random = new Random(seed);
    int cut = INSTRUCTIONS.length() + random.nextInt(WHOLE.length() - INSTRUCTIONS.length());
    String rest =
        seed % 2 == 0 ? "" : WHOLE.substring(Math.min(WHOLE.length(), cut + random.nextInt(9)));
    String text = WHOLE.substring(0, cut) + PIECES.get(random.nextInt(PIECES.size())) + rest;
    SourceFile file = new SourceFile(Path.of("typed"), text);
    editor.type(text);

    List<CompletableFuture<?>> answers = new ArrayList<>(aboutTheFile());
    for (int i = 0; i < 12; i++) {
      int offset = i < 3 ? Math.min(text.length(), cut + i) : random.nextInt(text.length() + 1);
      answers.addAll(at(Ranges.position(file, offset)));
    }
    answers.addAll(at(new Position(999, 999)));

    assertThat(answers)
        .allSatisfy(answer -> assertThat(answer).succeedsWithin(Duration.ofSeconds(30)));
  }

  private List<CompletableFuture<?>> aboutTheFile() {
    TextDocumentService service = editor.documents();
    TextDocumentIdentifier file = editor.document();
    return List.of(
        service.documentSymbol(new DocumentSymbolParams(file)),
        service.foldingRange(new FoldingRangeRequestParams(file)),
        service.semanticTokensFull(new SemanticTokensParams(file)),
        service.codeLens(new CodeLensParams(file)),
        service.inlayHint(
            new InlayHintParams(file, new Range(new Position(0, 0), new Position(99, 0)))));
  }

  private List<CompletableFuture<?>> at(Position at) {
    TextDocumentService service = editor.documents();
    TextDocumentIdentifier file = editor.document();
    return List.of(
        service.hover(new HoverParams(file, at)),
        service.definition(new DefinitionParams(file, at)),
        service.references(new ReferenceParams(file, at, new ReferenceContext(true))),
        service.completion(new CompletionParams(file, at)),
        service.signatureHelp(new SignatureHelpParams(file, at)),
        service.prepareTypeHierarchy(new TypeHierarchyPrepareParams(file, at)),
        service.codeAction(
            new CodeActionParams(file, new Range(at, at), new CodeActionContext(List.of()))),
        service
            .rename(new RenameParams(file, at, "fresh"))
            .exceptionallyCompose(HalfTypedTest::unlessRefused));
  }

  private static CompletableFuture<WorkspaceEdit> unlessRefused(Throwable failure) {
    return String.valueOf(failure.getMessage()).contains("cannot be renamed")
        ? CompletableFuture.completedFuture(new WorkspaceEdit())
        : CompletableFuture.failedFuture(failure);
  }
}
