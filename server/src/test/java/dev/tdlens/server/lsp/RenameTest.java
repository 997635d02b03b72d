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
        "class C { string s = \"$«a»\"; } def : C { dag d = (ins $«‸a»); } def { dag d = (ins $a); }",
        "def { dag d = (ins $«‸a»); code c = [{ f(${«a»}); }]; string s = \"$$a $ab\"; }",
        "let AsmString = \"$«a»\" in { def X : Inst<(outs), (ins GPR:$«‸a»), \"\">;"
            + " def Y : Inst<(outs), (ins GPR:$«a»), \"\">; }",
        "def X : Inst<(outs GPR:$d), (ins GPR:$«‸a»), \"x ${«a»:m}\"> { let Constraints = \"$«a» = $d\";"
            + " dag Inst = (ins (ops \"$«a»\", 4), (ops \"$«a».sub\", 3, 0)); }",
        "class F<dag i> : Inst<(outs), i, \"\"> { bits<2> «rs»; field bits<2> Inst = «rs»; }"
            + " def X : F<(ins GPR:$«‸rs»)>; def Y : F<(ins GPR:$«rs»)>; def Z : F<(ins)> { let «rs» = 0; }"
            + " def : Pat<(abs GPR:$rs), (X $rs)>; class G { bits<2> rs; }",
        "class F<dag i> : Inst<(outs), i, \"\"> { bits<2> «‸rs»; } defvar pool = (ins GPR:$«rs»);"
            + " multiclass M<string s> { def x : F<pool> { let AsmString = s; } } defm X : M<\"$«rs»\">;",
        "def Wide : InstructionEncoding { bits<2> «rs»; } def X : Inst<(outs), (ins GPR:$«‸rs»), \"\">"
            + " { let EncodingInfos = EncodingByHwMode<[DefaultMode], [Wide]>; }",
        "class «‸C»<int n> { int N = n; } def u { «C» c = «C»<1>; list<«C»> l = [«C»<2>]; }",
        "def «‸fr» : RR<\"x\">; def { dag d = (instregex \"f(r|q)\"); }",
        "class B { string Base = NAME; } def «‸q» : B;",
        "def { dag d = (ins $«‸a»); } def : Nowhere;",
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
      class C; def ‸Q1 : C; class D<int i> { C c = !cast<C>("Q" # i); } def : D<1>; | an error at Instrs.td:1
      class C; def ‸q : C; class D<string s> { C c = !cast<C>(s); } def : D<"q">; | an error at Instrs.td:1
      class C; def ‸Q1 : C; defvar n = "Q" # 1; def u { C c = !cast<C>(n); } | an error at Instrs.td:1
      class C; def ‸a : C; foreach c = [a] in def x_ # c;               | pasted into the name of 'x_a' at Instrs.td:1
      class C; def ‸a : C; def a_b : C; def u { C c = !cast<C>(a # "_b"); } | an error at Instrs.td:1
      class C; def ‸q : C; def u { bit b = !eq(!cast<string>(q), "q"); } | would change b of 'u' at Instrs.td:1
      class C; def ‸q1 : C; def u { bit b = !exists<C>("q" # 1); }      | would change b of 'u'
      class C; def ‸q1 : C; def u { list<C> l = !instances<C>("^q"); }  | would change l of 'u'
      class N : RR<NAME>; def ‸q : N;                                   | would change AsmString
      class B { string Base = NAME; } def ‸q : B; def r : B { let Base = "q"; } | spelt out in Base of 'r'
      def ‸SUB : RR<"x">; def { dag d = (instregex "S[[:upper:]]B"); } | expression at Instrs.td:1 would no longer match
      def ‸SUB : RR<"x">; def { dag d = (instregex "fr"); }  | would then match
      def ‸SUB : RR<"x">; def { dag d = (instregex "S("); }  | is not valid
      def ‸Q7 : DemoReg<"q">; def { dag d = (sequence "Q%u", 9, 7); }   | the sequence at Instrs.td:1
      def ‸SUB : RR<"x">; def u { code c = [{ return Demo::SUB; }]; }   | spelt out in c of 'u'
      def ‸E; def u { string TypeOf_Kind = "E"; }                       | spelt out in TypeOf_Kind
      class GenericTable; class ‸Row; def T : GenericTable { string FilterClass = "Row"; } | spelt out in FilterClass of 'T'
      class GenericTable; class Row { int ‸k = 1; } def : Row; def T : GenericTable { string FilterClass = "Row"; list<string> Fields = ["k"]; } | spelt out in Fields of 'T'
      def X : RR<"x"> { field bits<2> ‸Inst = 0; }                      | llvm-tblgen looks for it in 'X'
      class A { list<Predicate> ‸Predicates = []; } def X : RR<"x">, A; | would be split or merged
      class C<string n> { string s = "$" # n; } def u : C<"a"> { dag d = (ins $‸a); } | would stay as it is in s of 'u'
      def u { dag d = (ins $‸a); dag e = !dag(ins, [1], ["a"]); }       | would stay as it is in e of 'u'
      def u { dag d = (ins $‸a); string s = "$a" # "b"; }               | would change s of 'u'
      class C { string s = "$fresh"; } def u : C { dag d = (ins $‸a); } | 'fresh' is already in use in s of 'u'
      def mem : Operand<i32> { let MIOperandInfo = (ops GPR:$‸base); } def X : Inst<(outs GPR:$d), (ins mem:$m), ""> { let Constraints = "$m.base = $d"; } | would stay as it is in Constraints of 'X'
      class C; def ‸a : C; def : Nowhere;                               | the error at Instrs.td:1 may hide
      def : Instruc‸tion;                                                 | LLVM's includes declare it
      class A { int ‸x; } class B { int x; } def : A, B { let x = 1; }  | may also mean another field
      class ‸C; def : C<;                                               | does not parse
      class ‸C; class fresh;                                            | already in use
      class C<int ‸a> { int fresh = 1; int y = a; }                     | already in use
      """)
  void refusesWithAReason(String marked, String reason) {
    editor.type(marked);

    assertThatThrownBy(() -> rename("fresh")).hasMessageContaining(reason);
  }

  @Test
  void refusesANameThatInactiveTextUses() {
    editor.type("def ‸a;\n#ifdef OTHER\ndefvar v = a;\n#endif\n");

    assertThatThrownBy(() -> rename("fresh")).hasMessageContaining("Instrs.td:3, which an #ifdef");
  }

  @Test
  void anOperandThatIsPairedWithAFieldNeedsANameThatAFieldCanHave() {
    editor.type("def X : Inst<(outs), (ins GPR:$‸rs), \"\"> { bits<2> rs; }");

    assertThatThrownBy(() -> rename("in")).hasMessageContaining("not a name");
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
