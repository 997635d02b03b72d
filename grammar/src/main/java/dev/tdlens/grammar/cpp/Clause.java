package dev.tdlens.grammar.cpp;

import dev.tdlens.grammar.antlr.CppLexer;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** A condition or a plain statement, parsed when its meaning is first asked for. */
public final class Clause {
  private final CppTokens source;
  private final int from;
  private final int to;
  private final boolean mayDeclare;
  private final String firstWord;
  private volatile @Nullable CppExpr parsed;

  Clause(CppTokens source, int from, int to, boolean mayDeclare) {
    this.source = source;
    this.from = from;
    this.to = to;
    this.mayDeclare = mayDeclare;
    this.firstWord = from < to ? source.list().get(from).getText() : "";
  }

  /** The clause's meaning; {@link CppExpr.Unreadable} if it lies outside the subset. */
  public CppExpr expression() {
    CppExpr result = parsed;
    if (result == null) {
      result = CppReader.clause(source.slice(from, to), mayDeclare);
      if (result == null) {
        result = unreadable();
      }
      parsed = result;
    }
    return result;
  }

  private CppExpr unreadable() {
    List<String> words = new ArrayList<>();
    List<String> called = new ArrayList<>();
    for (int i = from; i < to; i++) {
      Token token = source.list().get(i);
      if (token.getType() == CppLexer.Include) {
        called.add(CppExpr.Unreadable.ANYTHING);
      } else if (Character.isJavaIdentifierStart(token.getText().charAt(0))) {
        words.add(token.getText());
      }
      if (token.getType() == CppLexer.Name && is(i + 1, "(") && !isOnAnother(i)) {
        called.add(
            is(i - 1, "::") && i - 2 >= from
                ? source.list().get(i - 2).getText() + "::" + token.getText()
                : token.getText());
      }
    }
    return new CppExpr.Unreadable(List.copyOf(words), List.copyOf(called));
  }

  /** Whether a name is that of a member of some other object than {@code this}. */
  private boolean isOnAnother(int name) {
    return is(name - 1, ".") || (is(name - 1, "->") && !is(name - 2, "this"));
  }

  private boolean is(int index, String text) {
    return index >= from && index < to && source.list().get(index).getText().equals(text);
  }

  /** The first token, which is known without parsing. */
  public String firstWord() {
    return firstWord;
  }

  public int start() {
    return source.startOf(source.list().get(from));
  }

  public int end() {
    return source.endOf(source.list().get(to - 1));
  }
}
