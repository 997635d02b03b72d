package dev.tdlens.grammar.parse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tdlens.grammar.syntax.Statement;
import dev.tdlens.grammar.text.Location;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SyntaxTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      +7                       | 7
      0xFFFFFFFFFFFFFFFF       | -1
      -9223372036854775808     | -9223372036854775808
      0b0010                   | BinaryLiteral(2 4)
      8bit                     | 8bit
      0x                       | 0x
      "a" "b\\"\\\\"           | StringLiteral(ab"\\)
      [{ if (a) {} }]          | StringLiteral( if (a) {}  true)
      [{ {}}] }]               | StringLiteral( {}}]  true)
      a /* b /* c */ d */ .e   | FieldAccess(a e)
      x{3-0, 7...5, 9 - 8}     | BitSlice(x [Range(3 0) Range(7 5) Range(9 8)])
      x[0]                     | ListSlice(x [Range(0)])
      x[0,]                    | ListSlice(x [Range(0)] true)
      [1, 2,]<int>             | ListLiteral([1 2] Simple(INT))
      {1, ?}                   | BitsLiteral([1 Unset()])
      a # b.c # 1              | Paste(a Paste(FieldAccess(b c) 1))
      a #                      | Paste(a)
      C<1, b = 2>              | Instance(ClassRef(C [Argument(1) Argument(b 2)]))
      (op:$o a:$x, $y, 1)      | Dag(op o [DagArgument(a x) DagArgument(y) DagArgument(1)])
      (op (in2))               | Dag(op [DagArgument(Dag(in2))])
      (op [0])                 | Dag(ListSlice(op [Range(0)]))
      (op $in)                 | Dag(op [DagArgument(in)])
      !cast<list<C>>(a)        | Bang(cast ListOf(Named(C)) [a])
      !instances<C>()          | Bang(instances Named(C))
      !switch(k, 1: a, b)      | Bang(switch [k 1 a b])
      !cond(a: 1, true: 2,)    | Bang(cond [a 1 BoolLiteral(true) 2])
      18446744073709551616     | This number does not fit in 64 bits.
      x{1 2}                   | Expected ',' or '...' between two numbers, but found '2'.
      x{1..2}                  | A range is written with three dots.
      [1,,2]                   | Expected a value, but found ','.
      [a #]                    | Expected a value, but found ']'.
      !add(1,)                 | Expected a value, but found ')'.
      (1 a)                    | Expected a name, '?', '[', !cast or !getdagop as operator, but found '1'.
      (op a:b)                 | Expected a $name, but found 'b'.
      "a\\q"                   | A string's only escapes are \\\\, \\', \\", \\t and \\n.
      a\u00a0                  | The character U+00A0 may stand only in a string, a code block or a comment.
      """)
  void readsValues(String text, String tree) {
    assertThat(Trees.value(text)).isEqualTo(tree);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      class C;                           | ClassDecl(C)
      class C<bits<2> b = 1> : D {}      | ClassDecl(C [Parameter(Bits(2) b 1)] [ClassRef(D)] true)
      def { field dag d; }               | DefDecl([Field(true Simple(DAG) d)])
      def a # b { let x{1} = 0; }        | DefDecl(Paste(a b) [Binding(REPLACE x [Range(1)] 0)])
      def a # { let append = 0; }        | DefDecl(Paste(a) [Binding(REPLACE append 0)])
      def a { let append x = 0; }        | DefDecl(a [Binding(APPEND x 0)])
      defm : M<>, C;                     | Defm([ClassRef(M) ClassRef(C)])
      multiclass M : N;                  | MulticlassDecl(M [ClassRef(N)])
      let prepend x = 1, y<0> = 2 in {}  | Let(LetHeader([Binding(PREPEND x 1) Binding(REPLACE y [Range(0)] 2)] []) true)
      defset list<C> S = { def a; }      | Defset(DefsetHeader(ListOf(Named(C)) S) [DefDecl(a)])
      foreach i = {1-2, 4} in def a;     | Foreach(i [Range(1 2) Range(4)] true [DefDecl(a)])
      foreach i = l in {}                | Foreach(i [Range(l)])
      if a then if b then def x; else def y; | If(a [If(b [DefDecl(x)] [DefDecl(y)])])
      deftype T = code;                  | Deftype(T Simple(CODE))
      assert a, b;                       | Assert(a b)
      include "a.td"                     | Include(a.td)
      """)
  void readsStatements(String text, String tree) {
    ParsedFile parsed = Trees.parse(text);

    assertThat(parsed.problems()).isEmpty();
    assertThat(Trees.print(parsed.statements())).isEqualTo("[" + tree + "]");
  }

  @Test
  void spansCountUtf16Units() {
    ParsedFile parsed = Trees.parse("/* \uD83D\uDE00 */ def a # b : C<1>;");
    Statement.DefDecl def = (Statement.DefDecl) parsed.statements().get(0);

    assertThat(parsed.locate(def.head())).isEqualTo(new Location(parsed.file(), 9, 18));
    assertThat(parsed.locate(def.parents().get(0).span()))
        .extracting(Location::text)
        .isEqualTo("C<1>");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\r\n", "\r"})
  void lineEndingsChangeNothing(String ending) {
    String text = "#ifndef A // c\ndef a {\n  code c = [{\n x\n}];\n}\n#else\n?\n#endif";
    ParsedFile saved = Trees.parse(text.replace("\n", ending));

    assertThat(saved.problems()).isEmpty();
    assertThat(Trees.print(saved.statements()))
        .isEqualTo(Trees.print(Trees.parse(text).statements()));
  }

  @Test
  void inactiveTextIsNotScanned() {
    ParsedFile parsed =
        Trees.parse("#ifdef A\n\"[{\n #ifndef B\n#else\n#endif\n/**/ #else\ndef a;\n#endif\n");

    assertThat(parsed.problems()).isEmpty();
    assertThat(Trees.print(parsed.statements())).isEqualTo("[DefDecl(a)]");
    assertThat(parsed.tokens().inactiveRegions())
        .extracting(Location::text)
        .containsExactly("\"[{\n #ifndef B\n#else\n#endif\n");
  }
}
