package dev.tdlens.compiler.eval;

import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The names that failed statements may have been about to declare. Names are pasted together from
 * parts, so this keeps parts. It errs towards "lost": a real mistake may stay unreported until the
 * earlier error is mended, but no error is reported that only follows from another.
 */
final class LostNames {
  private static final Pattern DECLARATION =
      Pattern.compile(
          "\\b(?:def|defm|class|multiclass|defvar|deftype|defset\\s[^=]*>)\\s*+([^:;{<=]*)");
  private static final Pattern WORD = Pattern.compile("\\w+");

  /** A shorter part counts only at the start of a name. */
  private static final int SHORTEST_INNER_PART = 3;

  private static final int LONGEST_NAME_SEARCHED = 200;

  private final Set<String> parts = new HashSet<>();
  private boolean anything;

  /** Adds the names that a statement's text declares. */
  void addDeclaredIn(String text) {
    Matcher declaration = DECLARATION.matcher(text);
    while (declaration.find()) {
      String name = declaration.group(1).strip();
      anything |= name.equals("\"\"");
      WORD.matcher(name).results().forEach(word -> parts.add(word.group()));
    }
  }

  /** Notes a loss whose names cannot be known, such as a whole file. */
  void addAnything() {
    anything = true;
  }

  boolean mayHold(String name) {
    int length = parts.isEmpty() ? 0 : Math.min(name.length(), LONGEST_NAME_SEARCHED);
    for (int start = 0; start < length && !anything; start++) {
      for (int end = start == 0 ? 1 : start + SHORTEST_INNER_PART; end <= length; end++) {
        if (parts.contains(name.substring(start, end))) {
          return true;
        }
      }
    }
    return anything;
  }
}
