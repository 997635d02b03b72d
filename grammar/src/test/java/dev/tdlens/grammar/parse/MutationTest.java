package dev.tdlens.grammar.parse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tdlens.grammar.antlr.TableGenLexer;
import dev.tdlens.grammar.antlr.TableGenParser;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;

/** Truncates and mutates a valid source that uses the whole language. */
class MutationTest {
  private static final String VALID =
      """
      include "other.td"
      class C<int a, list<bits<2>> b = [0b01, {1, 0},]> : D<a, n = "x" "y\\n"> {
        field code c = [{ f({1}); }]; /* a /* b */ c */
        let append l = b[0, 1...2,] # [];
        let bits2{1-0} = !cond(!eq(a, 0x1F): 1, true: !switch(a, 1: 2, 3: 4, ?));
        defvar v = !cast<D>(NAME # 2nd).f; // note
        assert v, "m";
      }
      multiclass M<dag d> : N {
        let x<0> = -1, y = false in {
          def _a # d : C<1>;
        }
        foreach i = {0-3} in defm "" : N<(op:$o i:$n, $m)>;
      }
      defset list<C> S = {
        let x = 1 in
        def { string s; }
        if a then { dump b; } else if c then def e;
      }
      deftype T = bit;
      foreach i = 0...1 in {
        def z # i;
      }
      """;

  private static final List<String> PIECES =
      List.of(
          "{",
          "}",
          "[",
          "]",
          "(",
          ")",
          "<",
          ">",
          ";",
          ",",
          ":",
          "#",
          "=",
          "\"",
          "[{",
          "}]",
          "/*",
          "*/",
          "//",
          "\n",
          " ",
          "def ",
          " let ",
          " in ",
          " else ",
          " if ",
          "class ",
          "a",
          "1",
          "$",
          "!",
          "\\",
          "\n#ifdef A\n",
          "\n#ifndef A\n",
          "\n#else\n",
          "\n#endif\n",
          "\r",
          "\0",
          "é");

  static String mutate(String text, Random random) {
    int at = random.nextInt(text.length() + 1);
    int end = Math.min(text.length(), at + random.nextInt(random.nextBoolean() ? 4 : 60));
    return switch (random.nextInt(8)) {
      case 0 -> text.substring(0, at);
      case 1, 2 -> text.substring(0, at) + text.substring(end);
      case 3 -> text.substring(0, end) + text.substring(at);
      default ->
          text.substring(0, at) + PIECES.get(random.nextInt(PIECES.size())) + text.substring(at);
    };
  }

  @Property(tries = 300, seed = "7")
  void reparsingEqualsParsingAfresh(@ForAll long seed) {
    Random random = new Random(seed);
    ParsedFile parsed = Trees.parse(VALID);
    assertThat(parsed.problems()).isEmpty();
    for (int edit = 0; edit < 6; edit++) {
      String text = random.nextInt(6) == 0 ? VALID : mutate(parsed.file().text(), random);
      parsed = Trees.reparse(parsed, text);
      ParsedFile fresh = Trees.parse(text);

      assertThat(Trees.located(parsed)).as(text).isEqualTo(Trees.located(fresh));
      assertThat(parsed.problems()).as(text).isEqualTo(fresh.problems());
      assertThat(Trees.errors(parsed)).hasSameSizeAs(parsed.problems());
    }
  }

  @Property(tries = 1000, seed = "11")
  void readerFailsWhereTheGrammarDoes(@ForAll long seed) {
    String text = mutate(VALID, new Random(seed));
    Tokens tokens = Tokens.scan(Trees.file(text), PreprocessorHost.NONE);
    List<TextError> problems = Trees.parse(text).problems();
    try {
      new RuleParser(tokens, new TokenCursor(tokens)).file();
      assertThat(problems).as(text).noneMatch(p -> p.message().startsWith("Expected a statement"));
    } catch (SyntaxError error) {
      assertThat(problems).as(text).anyMatch(p -> p.start() <= tokens.start(error.firstToken));
    }
  }

  @Property(tries = 1000, seed = "13")
  void scannerAgreesWithTheTokenRules(@ForAll long seed) {
    String text = mutate(VALID, new Random(seed));
    Tokens tokens = Tokens.scan(Trees.file(text), PreprocessorHost.NONE);
    List<String> scanned = new ArrayList<>();
    boolean valid = tokens.problems.isEmpty() && tokens.afterDirective.isEmpty();
    for (int i = 0; i < tokens.size() - 1; i++) {
      scanned.add(tokens.kind(i) + " " + tokens.text(i));
      valid &= tokens.kind(i) != TableGenParser.INVALID && !hasNoLongestMatch(tokens, i);
    }
    if (valid) {
      List<? extends Token> lexed = new TableGenLexer(CharStreams.fromString(text)).getAllTokens();
      assertThat(scanned)
          .as(text)
          .isEqualTo(lexed.stream().map(t -> t.getType() + " " + t.getText()).toList());
    }
  }

  /** As in {@code 0b012} and {@code 1x2}, which {@code llvm-tblgen} splits in two. */
  private static boolean hasNoLongestMatch(Tokens tokens, int i) {
    return (tokens.kind(i) == TableGenParser.INTEGER || tokens.kind(i) == TableGenParser.BINARY)
        && tokens.end(i) == tokens.start(i + 1)
        && tokens.text(i + 1).matches("\\w+");
  }
}
