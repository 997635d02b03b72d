package dev.tdlens.grammar.parse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tdlens.grammar.syntax.Statement;
import dev.tdlens.grammar.text.Location;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReuseTest {
  @Test
  void statementsKeepTheirObjectsWhenTextMoves() {
    ParsedFile before = Trees.parse("def a;\ndef b;\n");
    ParsedFile after = Trees.reparse(before, "def a;\n// new\ndef c;\ndef b;\n");

    assertThat(after.statements().get(0)).isSameAs(before.statements().get(0));
    assertThat(after.statements().get(2)).isSameAs(before.statements().get(1));
    assertThat(after.locate(before.statements().get(1).span()))
        .extracting(Location::line)
        .isEqualTo(4);
  }

  @Test
  void reorderedAndBrokenStatementsAreFoundByText() {
    List<String> lines = List.of("def a;", "class C { int = 1; }", "def b;");
    ParsedFile before = Trees.parse(String.join("\n", lines));
    ParsedFile after = Trees.reparse(before, lines.get(2) + lines.get(1) + " " + lines.get(0));

    for (int i = 0; i < 3; i++) {
      assertThat(after.statements().get(i)).isSameAs(before.statements().get(2 - i));
    }
    assertThat(Trees.errors(after)).containsExactly("1:=");
  }

  @Test
  void equalStatementsAreDistinct() {
    ParsedFile before = Trees.parse("def : C;");
    List<Statement> after = Trees.reparse(before, "def : C;def : C;").statements();

    assertThat(after.get(0)).isSameAs(before.statements().get(0)).isNotEqualTo(after.get(1));
  }

  @Test
  void anEditInsideLetKeepsTheHeaderAndTheOtherMembers() {
    ParsedFile first = Trees.parse("let x = 1 in { def a; def b; }");
    Statement.Let before = (Statement.Let) first.statements().get(0);
    Statement.Let after =
        (Statement.Let) Trees.reparse(first, "let x = 1 in { def c; def b; }").statements().get(0);

    assertThat(after.header()).isSameAs(before.header());
    assertThat(after.body().get(0)).isNotEqualTo(before.body().get(0));
    assertThat(after.body().get(1)).isSameAs(before.body().get(1));
  }

  @Test
  void anElseJoinsAnUnchangedIf() {
    ParsedFile after = Trees.reparse(Trees.parse("if a then {}"), "if a then {} else def b;");

    assertThat(Trees.print(after.statements())).isEqualTo("[If(a [DefDecl(b)])]");
  }

  @Test
  void aSemicolonJoinsAnUnchangedBody() {
    ParsedFile after = Trees.reparse(Trees.parse("def a {}"), "def a {};");

    assertThat(after.statements()).hasSize(1);
    assertThat(after.problems()).isEqualTo(Trees.parse("def a {};").problems());
  }
}
