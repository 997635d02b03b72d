package dev.tdlens.server.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.lsp4j.DefinitionParams;
import org.eclipse.lsp4j.DocumentSymbolParams;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.ReferenceContext;
import org.eclipse.lsp4j.ReferenceParams;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Definitions and references between a description and its C++. */
class CppNavigationTest extends EditorFixture {
  private static final String LOWERING = "DemoISelLowering.cpp";
  private static final String LOWERING_TEXT =
      """
      namespace DemoISD { enum { CALL }; }
      bool DemoDAGToDAGISel::selectAddress(SDValue N, SDValue &Base) { return add(N); }
      SDValue call() { return DAG.getNode(DemoISD::CALL, DL, MVT::Other); }
      SDValue tail() { return DAG.getNode(DemoISD::TAIL, DL, MVT::Other); }
      bool isTail(unsigned Opcode) { return Opcode == DemoISD::TAIL; }
      bool add(SDValue N) { return make(Demo::ADDI, Demo::ADDI_X); } // Demo::ADDI
      auto *Class = &Demo::GPRRegClass; unsigned Wide = Demo::SUBw, Mul = Demo::FeatureMul;
      """;

  @BeforeAll
  void writeCpp() throws IOException {
    editor.write(LOWERING, LOWERING_TEXT);
    Files.createDirectory(Path.of(URI.create(editor.uri("MCTargetDesc"))));
    editor.write(
        "MCTargetDesc/Emitter.cpp",
        """
        class Emitter { template <int N> unsigned getTarget(const MCInst &MI) const; };
        template <int N> unsigned Emitter::getTarget(const MCInst &MI) const {
          return MI.getOpcode() == Demo::ADDI;
        }
        """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          def a : ComplexPattern<i32, 1, "select‸Address">; | DemoISelLowering.cpp:2
          def b : Operand<i32> { let EncoderMethod = "get‸Target<2>"; } | Emitter.cpp:2
          def c : SDNode<"DemoISD::C‸ALL", SDTNone>; | DemoISelLowering.cpp:1
          class Own<string n> : SDNode<"DemoISD::" # n, SDTNone>; def d : Own<"T‸AIL">; | DemoISelLowering.cpp:4
          def e : PatLeaf<(i32 imm), [{ return is‸Tail(0); }]>; | DemoISelLowering.cpp:5
          def OWN : RR<"own">; def f : PatLeaf<(i32 imm), [{ return Demo::O‸WN; }]>; | Instrs.td:1
          def g : RR<"a‸dd">; | ''
          """)
  void aNameInAStringLeadsToItsDefinition(String marked, String expected) {
    editor.type(marked);

    assertThat(definitions(editor.document(), editor.cursor())).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          defvar a = AD‸DI; | Instrs.td:1 DemoISelLowering.cpp:6 Emitter.cpp:3
          def ‸tail : SDNode<"DemoISD::TAIL", SDTNone>; | DemoISelLowering.cpp:4 DemoISelLowering.cpp:5
          def c : SDNode<"DemoISD::C‸ALL", SDTNone>; | DemoISelLowering.cpp:3
          def ‸address : ComplexPattern<i32, 1, "selectAddress">; | DemoISelLowering.cpp:2
          multiclass M { def w : RR<"w">; def b : RR<"b">; } defm S‸UB : M; | DemoISelLowering.cpp:7
          """)
  void referencesReachTheCpp(String marked, String expected) {
    editor.type(marked);

    assertThat(references(editor.document(), editor.cursor())).isEqualTo(expected);
  }

  @Test
  void aNameInCppLeadsToItsDef() {
    editor.type("def tail : SDNode<\"DemoISD::TAIL\", SDTNone>;\ndefvar used = [tail];");
    TextDocumentIdentifier cpp = new TextDocumentIdentifier(editor.uri(LOWERING));

    assertThat(definitions(cpp, positionOf("TAIL"))).isEqualTo("Instrs.td:1");
    assertThat(references(cpp, positionOf("TAIL")))
        .isEqualTo("Instrs.td:2 DemoISelLowering.cpp:4 DemoISelLowering.cpp:5");
    for (String name : List.of("ADDI", "GPRRegClass", "FeatureMul")) {
      assertThat(definitions(cpp, positionOf(name))).as(name).matches("Demo.td:\\d+");
    }
    assertThat(definitions(cpp, positionOf("Other"))).isEmpty();
  }

  @Test
  void anOpenCppFileStandsInForTheDiskAndIsNoTableGen() {
    editor.type("def opened : ComplexPattern<i32, 1, \"select‸Address\">;");
    editor.set(LOWERING, "\n" + LOWERING_TEXT);

    assertThat(definitions(editor.document(), editor.cursor())).isEqualTo(LOWERING + ":3");
    assertThat(
            editor
                .documents()
                .documentSymbol(
                    new DocumentSymbolParams(new TextDocumentIdentifier(editor.uri(LOWERING))))
                .join())
        .isNull();
    editor.closeDocument(LOWERING);
  }

  private static Position positionOf(String word) {
    return Marked.of(LOWERING_TEXT.replaceFirst(word, "‸" + word)).position();
  }

  private String definitions(TextDocumentIdentifier document, Position at) {
    return describe(
        editor.documents().definition(new DefinitionParams(document, at)).join().getLeft());
  }

  private String references(TextDocumentIdentifier document, Position at) {
    return describe(
        editor
            .documents()
            .references(new ReferenceParams(document, at, new ReferenceContext(false)))
            .join());
  }

  private static String describe(List<? extends Location> places) {
    return String.join(
        " ",
        places.stream()
            .map(
                place ->
                    place.getUri().replaceFirst(".*/", "")
                        + ":"
                        + (place.getRange().getStart().getLine() + 1))
            .toList());
  }
}
