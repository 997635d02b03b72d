package dev.tdlens.compiler.eval;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The expected values are those of {@code llvm-tblgen} 22. */
class RegexTest {
  private static Analysis match(String text, String regex) {
    return new Sandbox()
        .evaluate("def r { bit V = !match([{%s}], [{%s}]); }".formatted(text, regex));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          5      ; [\\d]              ; false
          d      ; [\\d]              ; true
          5      ; \\d                ; false
          d      ; ^\\d$              ; true
          ]      ; []a]               ; true
          b      ; [^]a]              ; true
          &      ; [a&&b]             ; true
          [      ; [[a]               ; true
          -      ; [a-]               ; true
          _      ; [[:alnum:]]        ; false
          7      ; [x[:digit:]]       ; true
          -      ; [a[.-.]z]          ; true
          a{     ; a{                 ; true
          aaa    ; ^a{1,2}$           ; false
          aaa    ; ^a{2,}$            ; true
          abab   ; ^(ab)\\1$          ; true
          abac   ; ^(a.)\\g{1}$       ; false
          a b    ; [[:<:]]b[[:>:]]    ; true
          ab     ; [[:<:]]b           ; false
          é      ; ^.$                ; false
          é      ; ^..$               ; true
          """)
  void followsPosix(String text, String regex, boolean matches) {
    assertThat(Sandbox.def(match(text, regex), "r").bit("V")).isEqualTo(matches);
  }

  @Test
  void aLineBreakIsAnOrdinaryCharacter() {
    assertThat(Sandbox.def(match("a\n", "a$"), "r").bit("V")).isFalse();
    assertThat(Sandbox.def(match("a\nb", "a.b"), "r").bit("V")).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "a|",
        "(|a)",
        "a*?",
        "(?i)a",
        "^*",
        "a{256}x",
        "a{2,1}x",
        "a{1",
        "[b-a]",
        "[a-c-e]",
        "[a",
        "[[:word:]]",
        "(a",
        "a)",
        "\\1(a)",
        "a\\"
      })
  void rejectsWhatLlvmRejects(String regex) {
    assertThat(match("a", regex).diagnostics())
        .map(Diagnostic::message)
        .singleElement()
        .asString()
        .contains("is not a regular expression");
  }

  @Test
  void aLongStringNeedsNoStackAndAHardExpressionNoBacktracking() {
    Analysis analysis =
        new Sandbox()
            .evaluate(
                """
                defvar s = !foldl("ab", !range(19), all, i, !strconcat(all, all));
                def r { bit V = !match(s, "^(a|b)*$"); bit W = !match(!substr(s, 0, 99), "(.*a){30}c"); }
                """);
    assertThat(analysis.diagnostics()).isEmpty();
    assertThat(Sandbox.def(analysis, "r").bit("V")).isTrue();
    assertThat(Sandbox.def(analysis, "r").bit("W")).isFalse();
  }
}
