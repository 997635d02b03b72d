package dev.tdlens.grammar.parse;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RecoveryTest {
  /** In the text, {@code ~} is a line break; {@code def z;} follows on a line of its own. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      def : Pat<(add                          | 2:def   | Broken()
      def a : C                               | 2:def   | Broken(a)
      def a : C<1,> { let x = {1}; }          | 1:>     | Broken(a)
      def a : C<{1, 2;                        | 1:;     | Broken(a)
      def a : C<if>;                          | 1:if    | Broken(a)
      def a : C<"b>;                          | `1:"b>;` | Broken(a)
      def a : C<[{ b                          | 1:[{    | Broken(a)
      class C<int> { int x; }                 | 1:>     | Broken(C)
      defset list<C> S {~def a;~}             | 1:{     | Broken(S)
      multiclass M<int {~def a;~}             | 1:{     | Broken(M)
      if then def a; else def b;              | 1:then  | Broken()
      }                                       | 1:}     | Broken()
      stray words                             | 1:stray | Broken(words)
      /* open                                 | 1:/*    |
      def a {};                               | 1:;     | DefDecl(a)
      def a { int x = ; int y; }              | 1:;     | DefDecl(a [Broken(x) Field(Simple(INT) y)])
      def a {~  let x = 1~  int y;~}          | 3:int   | DefDecl(a [Broken() Field(Simple(INT) y)])
      def a { let x = }                       | 1:}     | DefDecl(a [Broken()])
      def a {~  def b;~}                      | 2:def   | DefDecl(a [Broken(b)])
      def a {~  int y;                        | 3:def   | DefDecl(a [Field(Simple(INT) y) Broken()])
      def a {~let x = 1 in def b;             | 2:let   | DefDecl(a [Broken()]) Let(LetHeader([Binding(REPLACE x 1)]) [DefDecl(b)])
      let x = in { def a; }                   | 1:in    | Let(LetHeader() true [DefDecl(a)])
      let x = 1 in { def a : ; def b; }       | 1:;     | Let(LetHeader([Binding(REPLACE x 1)]) true [Broken(a) DefDecl(b)])
      multiclass M {~  def a : C<~  def b;~}  | 3:def   | MulticlassDecl(M [Broken(a) DefDecl(b)])
      multiclass M {~  def a;                 | 3:def   | MulticlassDecl(M [DefDecl(a)])
      multiclass M {~  def a {~  def b;~}     | 3:def   | MulticlassDecl(M [DefDecl(a [Broken()]) DefDecl(b)])
      multiclass M {}                         | 1:}     | MulticlassDecl(M)
      multiclass M { class C; }               | 1:class | MulticlassDecl(M [Broken(C)])
      foreach i = l in { multiclass M : N; }  | 1:multiclass | Foreach(i [Range(l)] [Broken(M)])
      `#endif`                                | `1:#endif` |
      `#define A B`                           | 1:B     |
      `#ifndef A~#else~#else~#endif`          | `3:#else` |
      `#ifndef A`                             | 2:      |
      """)
  void oneErrorCostsOneStatement(String text, String error, String tree) {
    ParsedFile parsed = Trees.parse(text.replace('~', '\n') + "\ndef z;");

    assertThat(Trees.errors(parsed)).containsExactly(error);
    assertThat(Trees.print(parsed.statements()))
        .isEqualTo("[" + (tree == null ? "" : tree + " ") + "DefDecl(z)]");
  }

  @Test
  void byteOrderMarkIsNamedAndPassedOver() {
    ParsedFile parsed = Trees.parse("\uFEFF#ifndef A\ndef a;\n#endif\n");

    assertThat(parsed.problems())
        .singleElement()
        .satisfies(problem -> assertThat(problem.message()).contains("byte-order mark"));
    assertThat(Trees.print(parsed.statements())).isEqualTo("[DefDecl(a)]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"[", "(a ", "C<", "a # ", "!if(", "a[", "{"})
  void deepValuesMeetTheNestingLimit(String opening) {
    assertHitsNestingLimit("defvar v = " + opening.repeat(50_000) + ";");
  }

  @Test
  void otherDeepTreesMeetTheNestingLimit() {
    assertHitsNestingLimit("defvar v = a" + ".b".repeat(50_000) + ";");
    assertHitsNestingLimit("deftype T = " + "list<".repeat(50_000) + ";");
    assertHitsNestingLimit("if a then ".repeat(50_000) + "def a;");
    assertHitsNestingLimit("let a = 1 in {".repeat(50_000) + "}".repeat(50_000));
  }

  private static void assertHitsNestingLimit(String text) {
    ParsedFile parsed = Trees.parse(text + "\ndef z;");

    assertThat(parsed.problems().get(0).message()).contains("nesting limit of 256");
    assertThat(Trees.print(parsed.statements().get(parsed.statements().size() - 1)))
        .isEqualTo("DefDecl(z)");
  }

  @Test
  void hugeFileIsRefusedByName() {
    List<TextError> problems = Trees.parse(" ".repeat(SyntaxLimits.FILE_CHARACTERS + 1)).problems();

    assertThat(problems)
        .singleElement()
        .extracting(TextError::kind)
        .isEqualTo(TextError.Kind.LIMIT);
    assertThat(problems.get(0).message()).contains("file size limit");
  }

  @Test
  void garbageMeetsTheErrorLimit() {
    assertThat(Trees.parse("?;".repeat(1000)).problems())
        .hasSize(SyntaxLimits.ERRORS_PER_FILE + 1)
        .last()
        .satisfies(problem -> assertThat(problem.message()).contains("limit of 500 errors"));
  }
}
