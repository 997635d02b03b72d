package dev.tdlens.server.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.lsp4j.DefinitionParams;
import org.eclipse.lsp4j.DocumentHighlight;
import org.eclipse.lsp4j.DocumentHighlightParams;
import org.eclipse.lsp4j.DocumentLink;
import org.eclipse.lsp4j.DocumentLinkParams;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.ReferenceContext;
import org.eclipse.lsp4j.ReferenceParams;
import org.eclipse.lsp4j.TypeHierarchyItem;
import org.eclipse.lsp4j.TypeHierarchyPrepareParams;
import org.eclipse.lsp4j.TypeHierarchySubtypesParams;
import org.eclipse.lsp4j.TypeHierarchySupertypesParams;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NavigationTest extends EditorFixture {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "class C; class «C» { int x; } def : ‸C;",
        "class M; multiclass «M» { def a; } defm : ‸M, M;",
        "class «C»; multiclass M { def a; } defm : M, ‸C;",
        "def «a»; defvar v = [‸a];",
        "class A { int «x»; } class B : A { int x = 1; } def : B { let ‸x = 2; }",
        "class A { int «x»; } class B { int x; } multiclass M { def a : A; } let ‸x = 1 in defm : M;",
        "class A { int «x»; } class B { int x; } class C<list<A> l> { int y = !head(l).‸x; }",
        "class A { int «x»; } class B { int x; } defvar l = []<A>; foreach a = l in dump a.‸x;",
        "class A { int x; } def a { int «x»; } defvar v = a.‸x;",
        "class A<int n> { int x = n; } class B<int «x»> : A<‸x>;",
        "class C<int «n» = 0>; def : C<‸n = 1>;",
        "defvar v = 1; foreach i = [1] in { defvar «v» = 2; dump ‸v; }",
        "defvar «v» = 1; let x = 1 in { defvar v = 2; } dump ‸v;",
        "defvar v = !foldl(0, [1], sum, «e», !add(sum, ‸e));",
        "deftype «T» = int; class C<list<‸T> l>;",
        "class C; defset list<C> «S» = { def : C; } defvar v = [] # ‸S;",
        "class C; def «a» : C; defvar v = !cast<C>(\"‸a\");",
        "multiclass M { def «rr»; } defm «X» : M; defvar v = X‸rr;",
        "foreach i = 0...1 in def «Q # i»; defvar v = ‸Q1;",
        "class C; multiclass M { «def r» : C; def : C { C c = !cast<C>(NAME # \"‸r\"); } } defm X : M;",
        "def : Pat<(add GPR:$«x», GPR:$y), (COPY $‸x)>;",
        "class C { dag d = (ins GPR:$«x»); } def : C { dag p = (add ‸$x); }",
        "class «C»<int; def : ‸C;",
        "def : Pat<(add\ndef «a»;\ndefvar v = ‸a;",
        "class «C»<int n>; def C; def a : ‸C<",
        "class M; multiclass «M»<int n> { def a; } defm a : ‸M<1,",
        "def «op»; def : Pat<(add (‸op GPR:$x",
        "def : Pat<(add GPR:$«x», GPR:$y), (COPY $‸x",
        "class A<int n>; class B<list<int> l, int «n»> : A<!add(‸n,",
        "class A { int «x»; } class B { int x; } def a : A { let ‸x = ; }",
        "multiclass M<int «n»> { def a : Pat<(add ‸n }",
      })
  void goesToTheDeclaration(String marked) {
    editor.type(marked);

    assertThat(definitions())
        .extracting(place -> place.getRange().getStart())
        .containsExactlyInAnyOrderElementsOf(
            editor.typed().ranges().stream().map(Range::getStart).toList());
  }

  @Test
  void wordAfterPasteIsText() {
    editor.type("def a; defvar v = \"x\" # ‸a;");

    assertThat(definitions()).isEmpty();
  }

  @Test
  void includeLeadsToItsFile() throws IOException {
    editor.write("More.td", "");
    editor.type("include \"Mo‸re.td\"");

    assertThat(definitions()).extracting(Location::getUri).containsExactly(editor.uri("More.td"));
    assertThat(editor.documents().documentLink(new DocumentLinkParams(editor.document())).join())
        .extracting(DocumentLink::getTarget)
        .containsExactly(editor.uri("More.td"));
  }

  @Test
  void builtinIncludesCanBeOpened() throws IOException {
    editor.type("def i : Instruc‸tion;");
    Location found = definitions().get(0);

    assertThat(
            Files.readAllLines(Path.of(URI.create(found.getUri())))
                .get(found.getRange().getStart().getLine()))
        .startsWith("class Instruction");
  }

  private List<? extends Location> definitions() {
    return editor
        .documents()
        .definition(new DefinitionParams(editor.document(), editor.cursor()))
        .join()
        .getLeft();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "class «‸C»; class D<«C» c> : «C»; def : D<«C»<>>;",
        "class A { int «‸x»; int y = «x»; } class B { int x; } let «x» = 1 in def a : A; dump a.«x»;",
        "multiclass M { def a; def b; } defm «‸X» : M; defm Y : M; defvar v = [«Xa», «Xb», Ya];",
        "def { dag d = (ins $«a», $b); string s = \"${«a»:m} $«a» $ab\"; dag p = (add $«‸a»); } def { dag d = (ins $a); }",
        "defvar a = «!b‸f»16;",
      })
  void findsAndHighlightsEveryUse(String marked) {
    editor.type(marked);
    ReferenceParams all =
        new ReferenceParams(editor.document(), editor.cursor(), new ReferenceContext(true));

    assertThat(editor.documents().references(all).join())
        .extracting(Location::getRange)
        .containsExactlyInAnyOrderElementsOf(editor.typed().ranges());
    assertThat(
            editor
                .documents()
                .documentHighlight(new DocumentHighlightParams(editor.document(), editor.cursor()))
                .join())
        .extracting(DocumentHighlight::getRange)
        .containsExactlyElementsOf(editor.typed().ranges());
  }

  @Test
  void referencesReachOtherFilesAndMayLeaveOutTheDeclaration() {
    editor.type("defvar v = ‸FeatureMul;");
    ReferenceParams uses =
        new ReferenceParams(editor.document(), editor.cursor(), new ReferenceContext(false));

    assertThat(editor.documents().references(uses).join())
        .extracting(Location::getUri)
        .containsExactly(editor.uri("Demo.td"), editor.uri("Demo.td"), editor.uri(TestEditor.FILE));
  }

  @Test
  void hierarchyGoesUpAndDown() {
    editor.type("class A; class ‸B : A; class C : B; def d : B; def e : A;");
    TextDocumentService documents = editor.documents();
    TypeHierarchyItem item =
        documents
            .prepareTypeHierarchy(
                new TypeHierarchyPrepareParams(editor.document(), editor.cursor()))
            .join()
            .get(0);

    assertThat(documents.typeHierarchySupertypes(new TypeHierarchySupertypesParams(item)).join())
        .extracting(TypeHierarchyItem::getName)
        .containsExactly("A");
    assertThat(documents.typeHierarchySubtypes(new TypeHierarchySubtypesParams(item)).join())
        .extracting(TypeHierarchyItem::getName)
        .containsExactly("C", "d");
  }
}
