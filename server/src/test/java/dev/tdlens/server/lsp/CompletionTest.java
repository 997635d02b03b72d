package dev.tdlens.server.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tdlens.compiler.eval.term.Operator;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionList;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.SignatureHelp;
import org.eclipse.lsp4j.SignatureHelpParams;
import org.eclipse.lsp4j.SignatureInformation;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompletionTest extends EditorFixture {
  private static final String SETTING =
      INSTRUCTIONS
          + """
          class Colour { int red = 0; } def Blue : Colour; class Dark : Colour;
          multiclass Pair { def a : Colour; } defm Twin : Pair;
          class Paint<int n, Colour c, list<Colour> more = []> { Colour coat = c; }
          """;

  /** In the text, {@code ~} is a line break. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      de‸                                        | def defm      | int Blue
      def a : Pa‸                                | Paint Pat     | Pair
      defm a : Pa‸                               | Pair          | Paint
      class C<Col‸                               | Colour        | Blue
      def a : Paint<1, Blue> { ‸ }               | let int       | def
      def a : Paint<1, Blue> { let ‸ }           | coat          | red Blue
      def a : Colour {~  let red = 1;~  let r‸~def b; | red      | coat
      let coa‸                                   | coat          | Colour
      def a : Paint<1, ‸                         | Blue Twina Dark | ONE Paint
      def a : Paint<1, Blue, [Blue, ‸]>;         | Blue          | ONE
      def a : Paint<c = !if(1, ‸                 | Blue          | ONE
      def a : Paint<1, Blue> { let coat = ‸ }    | Blue coat     | ONE
      def a { list<Colour> l = [‸                | Blue          | ONE
      class C<int count, Colour own> : Paint<‸   | count         | Blue
      multiclass M<Colour own> { def a : Paint<1, ‸ } | own Blue | ONE
      defvar v = Blue.‸                          | red           | coat
      defvar v = !listc‸                         | listconcat    | Blue
      def : Pat<(ad‸                             | add           | ONE
      def : Pat<(add G‸                          | GPR           | Paint
      def : Pat<(add GPR:$x, GPR:$y), (T‸        | TWO           | trunc
      def : Pat<(add GPR:$x, GPR:$y), (TWO $‸    | x y           | a
      def : Pat<(add GPR:$x, GPR:$y), (TWO GPR:‸ | $x $y         | GPR
      def own : Colour { int extra; } dump own.‸ | extra red     | coat
      multiclass M<string end> { def a # e‸      | end           | Blue
      def pick; def a { dag d = (pi‸             | pick          | Paint
      def pick; def a { dag d = (pick B‸         | Blue          | Paint
      def a { dag d = (ON‸                       | ONE           | Paint
      def : PatFrag<(ops no‸                     | node          | ONE
      def : Pat<(add GPR:$x, imm:$k), (TWO $x, i‸ | imm          | Blue
      defvar v = Paint<1, Blue>.‸                | coat          | red
      defvar v = !cast<Dark>("a" # 1).‸          | red           | coat
      defvar l = [Blue]; defvar v = l[0].‸       | red           | coat
      def a : Paint<1, Blue, mo‸                 | more          | coat
      def a : Paint<Pai‸                         | Paint         | Pair
      defvar mode = 7; def : Pat<(add GPR:$x, mo‸ | mode         | Blue
      include "De‸                               | Demo.td       | def
      def a; // de‸                              |               | def
      """)
  void offersWhatFitsThePlace(String marked, @Nullable String offered, String withheld) {
    editor.type(SETTING + marked.replace('~', '\n'));
    CompletionList list =
        editor
            .documents()
            .completion(new CompletionParams(editor.document(), editor.cursor()))
            .join()
            .getRight();

    assertThat(list.getItems())
        .extracting(CompletionItem::getLabel)
        .containsAll(offered == null ? List.of() : List.of(offered.split(" ")))
        .doesNotContain(withheld.split(" "));
  }

  @Test
  void ownNamesComeBeforeThoseOfLlvm() {
    editor.type("def add_late : PatFrag<(ops node:$a), (add node:$a, 1)>; def : Pat<(ad‸");

    assertThat(editor.completions()).map(CompletionItem::getLabel).startsWith("add_late", "add");
  }

  @Test
  void longListIsCutAndMarkedIncomplete() {
    editor.type("class C; foreach i = 0...999 in def many # i : C; defvar v = man‸");
    CompletionList list =
        editor
            .documents()
            .completion(new CompletionParams(editor.document(), editor.cursor()))
            .join()
            .getRight();

    assertThat(list.isIncomplete()).isTrue();
    assertThat(list.getItems()).hasSize(300);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      def a : Paint<1, ‸                  | Paint<int n, Colour c, list<Colour> more = []> | 1
      def a : Paint<more = [Blue, Blue, ‸ | Paint<int n, Colour c, list<Colour> more = []> | 2
      def a : Paint<!if(a, b, ‸           | !if(test, then, else)                          | 2
      def : Pat<(add GPR:$x, ‸            | (add operand 0, operand 1)                     | 1
      def : Pat<(add $x, $y), (TWO ‸      | (TWO GPR:$a, GPR:$b)                           | 0
      """)
  void signatureShowsTheActiveParameter(String marked, String label, int active) {
    editor.type(SETTING + marked);
    SignatureHelp help =
        editor
            .documents()
            .signatureHelp(new SignatureHelpParams(editor.document(), editor.cursor()))
            .join();

    assertThat(help.getSignatures())
        .extracting(SignatureInformation::getLabel)
        .containsExactly(label);
    assertThat(help.getActiveParameter()).isEqualTo(active);
  }

  @Test
  void everyOperatorOfTheLanguageIsOffered() {
    editor.type("defvar v = !‸");
    Set<String> unwritten = Set.of("element", "slice", "through", "field");

    assertThat(editor.completions())
        .extracting(CompletionItem::getLabel)
        .containsExactlyInAnyOrderElementsOf(
            Arrays.stream(Operator.values())
                .map(operator -> operator.name().toLowerCase(Locale.ROOT))
                .filter(name -> !unwritten.contains(name))
                .toList());
  }
}
