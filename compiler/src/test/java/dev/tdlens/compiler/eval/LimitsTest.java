package dev.tdlens.compiler.eval;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.eval.problem.Limit;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LimitsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          RECURSION       | class C<int n> { int v = C<!add(n, 1)>.v; } def a : C<0>;
          LIST_LENGTH     | defvar l = !range(9000000000000000000);
          LIST_LENGTH     | defvar l = !range(-9000000000000000000, 9000000000000000000);
          LIST_LENGTH     | foreach i = 0...2000000000 in def;
          LIST_LENGTH     | defvar l = !foldl([1], !range(60), all, i, all # all);
          STRING_LENGTH   | defvar s = !foldl("x", !range(60), all, i, !strconcat(all, all));
          BITS_WIDTH      | def a { bits<1000000000> b; }
          VALUE_SIZE      | def op; defvar d = !foldl((op), !range(60), all, i, (op all, all));
          VALUE_SIZE      | defvar s = !repr(!listsplat(!interleave(!range(100000), ","), 100000));
          DAG_DEPTH       | def op; defvar d = !foldl((op), !range(5000), all, i, (op all));
          RECORDS         | foreach i = 0...9999 in foreach j = 0...9999 in def;
          STATEMENT_STEPS | foreach i = 0...99999 in foreach j = 0...99999 in { defvar k = j; }
          STATEMENT_STEPS | defvar m = !match("aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa", "(.*a){30}b\\\\1");
          REGEX_SIZE      | defvar m = !match("a", "((a{255}){255}){255}");
          STORAGE         | foreach i = 0...999 in def { list<int> l = !range(i, 900000); }
          """)
  void refusesARunawayStatementAndGoesOn(Limit limit, String source) {
    Analysis analysis = new Sandbox().evaluate(source + "\ndef survivor;");

    assertThat(analysis.diagnostics()).map(Diagnostic::message).containsExactly(limit.message());
    assertThat(analysis.records().all()).hasSizeLessThanOrEqualTo(2);
    assertThat(analysis.records().find("survivor")).isNotNull();
  }

  @Test
  void keepsEveryAncestorOfALongChainInOrder() {
    String chain =
        IntStream.range(0, 5_000)
            .mapToObj(i -> "class C%d : C%d;".formatted(i + 1, i))
            .collect(Collectors.joining("\n", "class C0; class Other;\n", "\n"));

    Analysis analysis = new Sandbox().evaluate(chain + "def last : Other, C5000;");

    assertThat(Objects.requireNonNull(analysis.records().find("last")).layout().superclasses())
        .hasSize(5_002)
        .startsWith("Other", "C0", "C1")
        .endsWith("C5000");
  }

  @Test
  void refusesAMulticlassThatKeepsDoubling() {
    String doubling =
        IntStream.range(0, 30)
            .mapToObj(i -> "multiclass M%d { defm a : M%d; defm b : M%2$d; }".formatted(i + 1, i))
            .collect(Collectors.joining("\n", "multiclass M0 { def a; }\n", "\ndefm X : M30;"));

    assertThat(new Sandbox().evaluate(doubling).diagnostics())
        .map(Diagnostic::message)
        .containsExactly(Limit.STORAGE.message());
  }
}
