package dev.tdlens.compiler.eval;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.History;
import dev.tdlens.compiler.release.LlvmRelease;
import dev.tdlens.compiler.testing.Findings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class LanguageTest {
  static List<Path> fixtures() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("src/test/resources/eval"))) {
      return files.filter(file -> file.toString().endsWith(".td")).sorted().toList();
    }
  }

  /** Beside each fixture stands the Defs section that {@code llvm-tblgen} 22 prints for it. */
  @ParameterizedTest
  @MethodSource("fixtures")
  void givesTheRecordsThatLlvmGives(Path fixture) throws IOException {
    Analysis analysis =
        new Sandbox().evaluate(Files.readString(fixture), new LlvmRelease(22), Monitor.NONE);

    assertThat(Findings.full(analysis)).isEmpty();
    assertThat(Sandbox.printed(analysis))
        .isEqualTo(Files.readString(Path.of(fixture.toString().replaceAll("td$", "records"))));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          22 | def op; def r { dag V = !con((op:$n 1), (op 2)); }                  | (op:$n 1, 2)
          21 | def op; def r { dag V = !con((op:$n 1), (op 2)); }                  | (op 1, 2)
          20 | def op; def r { dag V = (op:$n 1); }                                | (op:n 1)
          17 | class B<int n>; def r { int x; field B V = B<x>; }                  | B<0: x>
          16 | class B<int n>; def r { int x; field B V = B<x>; }                  | B<x>
          20 | class B<int n> { int N = n; } class C<int p> { int A = !and(p, B<p>.N); } def c : C<0>; def r { B V = B<1>; } | anonymous_1
          21 | class B<int n> { int N = n; } class C<int p> { int A = !and(p, B<p>.N); } def c : C<0>; def r { B V = B<1>; } | anonymous_0
          21 | def r { int V = !shl(1, 65); }                                      | 2
          19 | class C<int x> { defvar x = 2; int V = x; } def r : C<1>;           | 2
          14 | class C<int x> { defvar x = 2; int V = x; } def r : C<1>;           | 1
          22 | class C<int x> { int V = !and(x, !div(1, x)); } def r : C<0>;       | 0
          22 | class B<int n>; class C<int p> { B V = B<!and(0, p)>; } def { B b = B<1>; } def r : C<1>; | anonymous_0
          22 | class C { list<int> V = [2]; } def r : C { let append V = [3]; let prepend V = [1]; } | [1, 2, 3]
          22 | class C { string V = "b"; } let prepend V = "a" in def r : C;       | "ab"
          22 | def op; class C { dag V; } def r : C { let append V = (op 1); let append V = (op 2); } | (op 1, 2)
          22 | class B<int n>; class C<int p> { B A = !cond(p : B<p>, true : B<!add(p, 1)>); } def c : C<1>; def r { B V = B<5>; } | anonymous_2
          23 | class B<int n>; class C<int p> { B A = !cond(p : B<p>, true : B<!add(p, 1)>); } def c : C<1>; def r { B V = B<5>; } | anonymous_1
          23 | class B<int n>; class C<int p> { B A = !cond(p : B<p>, true : B<!add(p, 1)>); } def c : C<0>; def r { B V = B<5>; } | anonymous_2
          23 | class C<int x> { int V = !cond(!eq(x, 0) : 0, true : !div(6, x)); } def r : C<0>; | 0
          23 | def r { int x; field int V = !cond(x : 1, true : 2, true : 3); }    | !cond(x: 1, 1: 2)
          22 | def r { int x; field int V = !cond(x : 1, true : 2, true : 3); }    | !cond(x: 1, 1: 2, 1: 3)
          23 | class C<int n> { string V = !switch(n, 1 : "a", 2 : "b", "c"); } def r : C<2>; | "b"
          23 | class C<string s> { bits<2> V = !switch(s, "a" : 0b01, 3); } def r : C<"z">; | { 1, 1 }
          23 | def r { int x; field int V = !switch(x, 1 : 5, 6); }                | !cond(!eq(x, 1): 5, 1: 6)
          23 | def r { list<string> V = !sort(s, ["bb", "c", "aa", "b"], !size(s)); } | ["c", "b", "bb", "aa"]
          23 | class C<list<string> l> { list<string> V = !sort(s, l, s); } def r : C<["b", "B", "a"]>; | ["B", "a", "b"]
          23 | class C<int k> { list<int> V = !sort(n, [1, 3, 2], !mul(n, k)); } def r : C<-1>; | [3, 2, 1]
          23 | def r { int x; field list<int> V = !sort(n, [1], x); }              | !sort(n, [1], x)
          23 | class C { bits<3> V = 0; } let V{2-1} = 0b10 in def r : C;          | { 1, 0, 0 }
          22 | multiclass A<bits<2> b> { def r { string V = !repr(b); } } multiclass B : A<2>; defm "" : B; | "2"
          23 | multiclass A<bits<2> b> { def r { string V = !repr(b); } } multiclass B : A<2>; defm "" : B; | "{ 1, 0 }"
          21 | class L; def e : L; class B; class L : B; def r { bit V = !isa<B>(e); } | 1
          20 | class L; def e : L; class B; class L : B; def r { bit V = !isa<B>(e); } | 0
          22 | class L; def e : L; class B; def r { bit V = !isa<B>(e); } class L : B; | 0
          22 | class L; class M : L; class B; class L : B; def e : M; def r { B V = e; } | e
          22 | class L; def e : L; class B; def b : B; class L : B; def r { list<B> V = !instances<B>(); } | [b, e]
          22 | def r { string V = !substr("é", 0, 1) # !substr("é", 1); }          | "é"
          22 | def r { int V = !size(!substr("é", 0, 1)); }                        | 1
          22 | def r { bit V = !lt("ﬁ", "😀"); }                                   | 1
          22 | class C { bits<3> V = 0; } let V<2-1> = 0b10 in def r : C;          | { 1, 0, 0 }
          """)
  void followsTheRelease(int release, String source, String value) {
    Analysis analysis = new Sandbox().evaluate(source, new LlvmRelease(release), Monitor.NONE);

    assertThat(Findings.full(analysis)).isEmpty();
    assertThat(Sandbox.printed(analysis)).contains(" V = " + value + ";");
  }

  @Test
  void ordersIdsByCreationAndNotByName() {
    Analysis analysis =
        new Sandbox()
            .evaluate(
                """
                class Box<int n>;
                multiclass M { def : Box<0>; }
                def outer { Box Inner = Box<1>; }
                defm : M;
                """);

    assertThat(analysis.records().all())
        .map(analysis.records()::nameOf)
        .containsExactly("outer", "anonymous_1", "anonymous_0");
  }

  @Test
  void keepsTheFirstOfTwoDefsWhoseGeneratedNamesClash() {
    Analysis analysis =
        new Sandbox()
            .evaluate(
                "multiclass M<int n> { def x { int N = n; } } foreach i = [1, 2] in defm : M<i>;");

    assertThat(analysis.diagnostics()).isEmpty();
    assertThat(Sandbox.printed(analysis)).isEqualTo("def anonymous_0x {\n  int N = 1;\n}\n");
  }

  @Test
  void remembersWhichLetSetAField() {
    Analysis analysis =
        new Sandbox().evaluate("class C { int V = 1; } let V = 2 in def r : C { let V = 3; }");
    Def def = Sandbox.def(analysis, "r");

    assertThat(def.writesTo("V"))
        .map(History.Write::writer)
        .containsExactly(
            History.Writer.DECLARATION, History.Writer.ENCLOSING_LET, History.Writer.BODY_LET);
    assertThat(def.writesTo("V"))
        .map(write -> write.replaced().toString())
        .containsExactly("?", "1", "2");
  }

  @Test
  void printsTheParentsThatAForwardDeclaredClassGotLater() {
    Sandbox sandbox = new Sandbox();
    String source =
        "class B { int N = 1; } class L; def e : B, L; class M; class L : M; class M : B;";
    assertThat(Sandbox.printed(sandbox.evaluate(source))).startsWith("def e {\t// B B M L\n");
    assertThat(Sandbox.printed(sandbox.evaluate(source.replace("L : M", "L"))))
        .startsWith("def e {\t// B L\n");
  }

  @Test
  void survivesAClassThatIsCompletedWithItsOwnDescendant() {
    Analysis analysis = new Sandbox().evaluate("class A; class B : A; def e : A; class A : B;");
    assertThat(Sandbox.printed(analysis)).startsWith("def e {\t// A B A\n");
  }

  @Test
  void offersBracesForTheAngleBracketsOfOlderLets() {
    Analysis analysis = new Sandbox().evaluate("class C { bits<3> V; } let V<2-1> = 0 in def : C;");
    assertThat(Findings.brief(analysis)).containsExactly("syntax-error: <2-1>");
    assertThat(analysis.diagnostics().get(0).fixes().get(0).edits())
        .map(edit -> analysis.program().locate(edit.span()).text() + edit.text())
        .containsExactly("<{", ">}");
  }

  @Test
  void showsADumpAsInformation() {
    Analysis analysis = new Sandbox().evaluate("foreach i = [1, 2] in dump \"i is \" # i;");

    assertThat(analysis.diagnostics()).map(Diagnostic::message).containsExactly("i is 1", "i is 2");
  }
}
