package dev.tdlens.compiler.eval;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.record.FailedValue;
import dev.tdlens.compiler.testing.Findings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ErrorsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          def a { int x = nope; }                                  | unknown-name: nope
          def a : Nope;                                            | unknown-name: Nope
          defm a : Nope;                                           | unknown-name: Nope
          class C; defm a : C;                                     | unknown-name: C
          def a { int x = !plus(1, 2); }                           | unknown-name: !plus
          class C; def a : C { let y = 1; }                        | unknown-name: y
          def a; def b { int x = a.y; }                            | unknown-name: y
          class C; def a { C c = !cast<C>("b"); }                  | unknown-name: !cast<C>("b")
          def a { int x = "s"; }                                   | type-mismatch: "s"
          def a { int x = !add(1, "s"); }                          | type-mismatch: "s"
          def a { list<int> x = [1, "s"]; }                        | type-mismatch: "s"
          defvar x = [];                                           | type-mismatch: []
          class C<int n>; def a : C<"s">;                          | type-mismatch: "s"
          def a { int x = !if(1, 2, "s"); }                        | type-mismatch: "s"
          class C; defset list<C> s = { def a; }                   | type-mismatch: def a
          class C<int n>; def a : C<1, 2>;                         | bad-argument: 2
          class C<int n>; def a : C;                               | bad-argument: C
          class C<int n, int m>; def a : C<1, n = 2>;              | bad-argument: C<1, n = 2>
          class C<int n, int m>; def a : C<m = 1, 2>;              | bad-argument: 2
          def a { int x = !div(1, 0); }                            | bad-operation: !div(1, 0)
          def a { int x = !sub(1, 2, 3); }                         | bad-operation: !sub(1, 2, 3)
          def a { int x = !cond(0 : 1); }                          | bad-operation: !cond(0 : 1)
          def a { string x = !subst("", "b", "c"); }               | bad-operation: !subst("", "b", "c")
          def a { bits<2> x = 0; bit y = x{2}; }                   | bad-operation: x{2}
          def a; def a;                                            | redefinition: def a
          class C { int x; } class C;                              | redefinition: C
          class C : C;                                             | redefinition: C
          def a { int x; int y = !foldl(0, [1], x, e, e); }        | redefinition: x
          def a { bits<2> x = 4; }                                 | unresolved-value: def a
          def a { int x = [1]<int>[0]; }                           | type-mismatch: [1]<int>
          class B<int n>; class C<int p, int q> { B b = B<!cond(!not(p) : q, 1 : 1)>; } class D<int q> : C<1, q>; def a : D<2>; | unresolved-value: def a
          defvar l = [1]; def a { int x = l[1]; }                  | unresolved-value: def a
          class C<int n> { assert !gt(n, 0), "no"; } def a : C<0>; | assertion-failed: !gt(n, 0)
          """)
  void reportsOneErrorAtItsRange(String source, String finding) {
    assertThat(Findings.brief(new Sandbox().evaluate(source))).containsExactly(finding);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          class A : Nope; class B : A; def b : B; def c { B x = b; }                   | unknown-name: Nope
          class A { int x = nope; int y = x; } def a : A; def b { int z = a.y; }       | unknown-name: nope
          defvar v = nope; def a { int x = !add(v, 1); } foreach i = v in def r # i;   | unknown-name: nope
          multiclass M { def rr : Nope; } defm ADD : M; defvar v = ADDrr;              | unknown-name: Nope
          multiclass M<Nope n> { def rr; } defm ADD : M<1>; defvar v = ADDrr;          | unknown-name: Nope
          foreach i = nope in def R # i; defvar v = R1;                                | unknown-name: nope
          multiclass M { def x { int v = !div(1, 0); } } defm a : M; defm b : M;       | bad-operation: !div(1, 0)
          class C { int x; } let x = nope in { def a : C; def b : C; }                 | unknown-name: nope
          class C<int n> { int x = n; } def a : C<nope>; def b { int y = a.x; }        | unknown-name: nope
          include "absent.td" def a : FromThere;                                       | missing-include: "absent.td"
          class A { int x = ; } def a : A; def b { int y = a.x; }                      | syntax-error: ;
          """)
  void reportsNoErrorThatOnlyFollowsFromAnother(String source, String finding) {
    Analysis analysis = new Sandbox().evaluate(source + "\ndef survivor;");

    assertThat(Findings.brief(analysis)).containsExactly(finding);
    assertThat(analysis.records().find("survivor")).isNotNull();
  }

  @Test
  void keepsIndependentErrors() {
    Analysis analysis =
        new Sandbox().evaluate("def first : Nope; def second { int x = other; int y = \"s\"; }");

    assertThat(Findings.brief(analysis))
        .containsExactly("unknown-name: Nope", "unknown-name: other", "type-mismatch: \"s\"");
  }

  @Test
  void losesOnlyTheFieldThatFailed() {
    Analysis analysis = new Sandbox().evaluate("class A { int x = nope; int y = 2; } def a : A;");

    assertThat(Sandbox.def(analysis, "a").find("x")).isSameAs(FailedValue.FAILED);
    assertThat(Sandbox.def(analysis, "a").integer("y")).isEqualTo(2);
  }

  @Test
  void pointsAtTheExpressionAndAtTheInstantiation() {
    Analysis analysis =
        new Sandbox()
            .evaluate(
                """
                class Inverse<int n> { int V = !div(1, n); }
                multiclass M<int n> {
                  def x : Inverse<n>;
                }
                defm a : M<0>;
                """);
    Diagnostic error = analysis.diagnostics().get(0);

    assertThat(Findings.brief(analysis)).containsExactly("bad-operation: def x");
    assertThat(error.related())
        .map(related -> analysis.program().locate(related.span()).text())
        .containsExactly("M<0>", "!div(1, n)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          class Register; def r : Regsiter;                        | Did you mean 'Register'?
          class C<int width> { int x = widht; }                    | Did you mean 'width'?
          class C { int Size; } def a : C { let size = 1; }        | Did you mean 'Size'?
          def a { dag d = (later); } def later;                    | It is defined further on
          def a { bits<2> x = 4; }                                 | does not fit in bits<2>
          """)
  void saysWhatWasMeant(String source, String advice) {
    assertThat(new Sandbox().evaluate(source).diagnostics())
        .singleElement()
        .satisfies(error -> assertThat(error.message()).contains(advice));
  }
}
