package dev.tdlens.grammar.cpp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.tdlens.grammar.text.SourceFile;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class CppOutlineTest {
  private static final String TEXT =
      """
      // A comment with { and 😀.
      #define OPEN {
      namespace llvm {
      enum Level : uint8_t { Low, High = 4, Higher };
      static constexpr unsigned Bits = 1'024;
      class Thing final : public Base<int> {
        const Other *Peer = nullptr;
      public:
        Thing(int N);
        bool isBig() const override { return Name == "}"; }
      };
      #if 0
      void dead() {
      #endif
      Thing::Thing(int N) : Base(N), Size{N + 1} { first(); a ->* b; last('{'); }
      template <typename T> T same(T X) { return X; }
      }
      """;

  private static CppOutline outline(String text) {
    return CppOutline.of(new SourceFile(Path.of("Thing.cpp"), text));
  }

  private static List<Clause> clauses(CppFunction function) {
    return ((CppStatement.Block) function.body())
        .statements().stream().map(each -> ((CppStatement.Plain) each).clause()).toList();
  }

  @Test
  void findsDefinitionsPastCommentsLiteralsAndDirectives() {
    for (String text : List.of(TEXT, TEXT.replace("\n", "\r\n"))) {
      CppOutline outline = outline(text);
      assertThat(outline.functions())
          .map(function -> function.owner() + "::" + function.name())
          .containsExactly("Thing::isBig", "Thing::Thing", "llvm::same");
      assertThat(outline.variables())
          .map(variable -> variable.name() + " " + variable.kind())
          .containsExactly(
              "Low CONSTANT", "High CONSTANT", "Higher CONSTANT", "Bits CONSTANT", "Peer MUTABLE");
      assertThat(outline.signatures())
          .map(function -> function.name() + " " + function.leavesObject())
          .containsExactlyInAnyOrder("isBig true", "Thing false", "Thing false", "same false");
      assertThat(outline.functions().get(1).initializers())
          .containsExactly(
              new CppFunction.Initializer("Base", List.of("N")),
              new CppFunction.Initializer("Size", List.of("N+1")));
      assertThat(outline.functions().get(2).parameters()).isEmpty();
    }
  }

  @Test
  void anUnreadableClauseCostsOnlyItself() {
    List<Clause> clauses = clauses(outline(TEXT).functions().get(1));
    assertThat(clauses)
        .map(clause -> TEXT.substring(clause.start(), clause.end()))
        .containsExactly("first()", "a ->* b", "last('{')");
    assertThat(clauses.get(1).expression())
        .isEqualTo(new CppExpr.Unreadable(List.of("a", "b"), List.of()));
    assertThat(clauses.get(2).expression()).isInstanceOf(CppExpr.Call.class);
  }

  @Test
  void tellsTemplateArgumentsFromComparisons() {
    String code = "a < 3 && isInt<4>(b) > (c)";
    CppExpr.Binary and = (CppExpr.Binary) CppReader.expression(code, 0, code.length());
    assertThat(and.left())
        .isEqualTo(new CppExpr.Binary("<", new CppExpr.Name("a"), new CppExpr.Integral("3")));
    assertThat(((CppExpr.Call) ((CppExpr.Binary) and.right()).left()).templateArguments())
        .containsExactly(new CppExpr.Integral("4"));
  }

  @Test
  void deepNestingIsUnreadable() {
    String code = "(".repeat(5000) + "1" + ")".repeat(5000);
    assertThat(CppReader.expression(code, 0, code.length())).isInstanceOf(CppExpr.Unreadable.class);
  }

  @Test
  void survivesEveryTruncationAndEveryMissingCharacter() {
    for (int at = 0; at < TEXT.length(); at++) {
      for (String text :
          List.of(TEXT.substring(0, at), TEXT.substring(0, at) + TEXT.substring(at + 1))) {
        assertThatCode(() -> readAll(outline(text))).as(text).doesNotThrowAnyException();
      }
    }
  }

  private static void readAll(CppOutline outline) {
    outline.variables().forEach(CppVariable::initial);
    outline.functions().forEach(CppFunction::parameters);
    outline.functions().forEach(CppFunction::body);
  }
}
