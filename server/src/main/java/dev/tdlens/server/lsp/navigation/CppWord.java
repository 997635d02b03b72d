package dev.tdlens.server.lsp.navigation;

import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A name in C++, such as {@code RISCV::ADDI}.
 *
 * @param qualifier its innermost namespace or class; empty for none
 */
public record CppWord(String qualifier, String name) {
  private static final Pattern WORD = Pattern.compile("(?:(\\w+)::)?(\\w++)(?!::)");

  /** The name with which a text starts, whatever template arguments follow. */
  static Optional<CppWord> leading(String text) {
    Matcher word = WORD.matcher(text.replaceFirst("^(::)?llvm::", ""));
    return word.lookingAt() ? Optional.of(of(word)) : Optional.empty();
  }

  /** The name around an offset. */
  public static Optional<CppWord> at(String text, int offset) {
    return around(text, offset).map(CppWord::of);
  }

  /** Whether a parenthesis follows the name around an offset, perhaps after template arguments. */
  static boolean isCalledAt(String text, int offset) {
    return around(text, offset)
        .filter(
            word ->
                Pattern.compile("(<[\\w\\s,:]*>)?\\(")
                    .matcher(text)
                    .region(word.end(), text.length())
                    .lookingAt())
        .isPresent();
  }

  private static Optional<MatchResult> around(String text, int offset) {
    Matcher word = WORD.matcher(text).region(text.lastIndexOf('\n', offset - 1) + 1, text.length());
    while (word.find() && word.start() <= offset) {
      if (offset <= word.end()) {
        return Optional.of(word.toMatchResult());
      }
    }
    return Optional.empty();
  }

  private static CppWord of(MatchResult word) {
    return new CppWord(Objects.requireNonNullElse(word.group(1), ""), word.group(2));
  }

  @Override
  public String toString() {
    return qualifier.isEmpty() ? name : qualifier + "::" + name;
  }
}
