package dev.tdlens.server.lsp;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Gives the tests of a class one editor on the demo backend, in which they type in turn. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class EditorFixture {
  /** Instructions for tests to write patterns with. */
  static final String INSTRUCTIONS =
      """
      class I<dag o, dag i, list<dag> p = []> : Instruction {
        let Namespace = "Demo"; let OutOperandList = o; let InOperandList = i; let Pattern = p;
      }
      def ONE : I<(outs GPR:$d), (ins GPR:$a)>;
      def TWO : I<(outs GPR:$d), (ins GPR:$a, GPR:$b)>; // tdlens: means(?)
      """;

  TestEditor editor;

  @BeforeAll
  void start(@TempDir Path folder) throws IOException {
    editor = TestEditor.onDemoBackend(folder, TestEditor.MODERN);
  }

  @AfterAll
  void stop() throws IOException {
    editor.close();
  }
}
