package dev.tdlens.server.lsp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.eclipse.lsp4j.PrepareRenameParams;
import org.eclipse.lsp4j.RenameParams;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RenameTest extends EditorFixture {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "class «‸C»; def : «C»; multiclass C { def a; }",
        "class C; def «‸a» : C; defvar v = [«a», !cast<C>(\"«a»\")]; defvar s = \"x\" # a;",
        "class A { int «x»; } class B { int x; } def a : A { let «‸x» = 1; } def : B { let x = 1; }",
        "multiclass M<int «n»> { def a # «‸n»; } defm : M<«n» = 1>;",
        "def { dag d = (ins GPR:$«‸a»); string s = \"add $«a»\"; }",
      })
  void renamesEveryUse(String marked) {
    editor.type(marked);

    assertThat(
            editor
                .typed()
                .after(
                    rename("fresh")
                        .getChanges()
                        .getOrDefault(editor.uri(TestEditor.FILE), List.of())))
        .isEqualTo(marked.replaceAll("«.*?»", "fresh"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      multiclass M { def rr; } defm X : M; defvar v = ‸Xrr;             | put together from parts at Instrs.td:1
      multiclass M { def ‸rr; }                                         | part from which names are put together
      class C; def ‸Q1 : C; class D<int i> { C c = !cast<C>("Q" # i); } | may be put together from parts
      class C; def ‸q : C; class D<string s> { C c = !cast<C>(s); } def : D<"q">; | may be put together from parts
      class C; def ‸a : C; foreach c = [a] in def x_ # c;               | pasted into the name 'x_a'
      class C; def ‸a : C; def a_b : C; defvar v = !cast<C>(a # "_b");  | pasted into the name 'a_b'
      class C; def ‸Q1 : C; class D<int i> { C c = !cast<C>(!if(i, "Q" # i, "R")); } | may be put together from parts
      class C; def ‸q : C; class D<C c> { bit b = !eq(!cast<string>(c), "q"); } | a string spells it
      def : Instruc‸tion;                                                 | LLVM's includes declare it
      class A { int ‸x; } class B { int x; } def : A, B { let x = 1; }  | may also mean another field
      class C { dag d = (ins $‸a); }                                    | other records may use this operand
      class C { string s = "$a"; } def : C { dag d = (ins $‸a); }       | it is also named at Instrs.td:1
      class ‸C; def : C<;                                               | does not parse
      class ‸C; class fresh;                                            | already in use
      class C<int ‸a> { int fresh = 1; int y = a; }                     | already in use
      """)
  void refusesWithAReason(String marked, String reason) {
    editor.type(marked);

    assertThatThrownBy(() -> rename("fresh")).hasMessageContaining(reason);
  }

  @ParameterizedTest
  @ValueSource(strings = {"let", "a b", "12", ""})
  void refusesWhatIsNoName(String name) {
    editor.type("class ‸C;");

    assertThatThrownBy(() -> rename(name)).hasMessageContaining("not a name");
  }

  @Test
  void preparationGivesTheNamesRange() {
    editor.type("class «Na‸me»;");

    assertThat(
            editor
                .documents()
                .prepareRename(new PrepareRenameParams(editor.document(), editor.cursor()))
                .join()
                .getFirst())
        .isEqualTo(editor.typed().ranges().get(0));
  }

  private WorkspaceEdit rename(String name) {
    return editor
        .documents()
        .rename(new RenameParams(editor.document(), editor.cursor(), name))
        .join();
  }
}
