package dev.tdlens.compiler.eval;

import dev.tdlens.compiler.diagnostic.Spelling;
import dev.tdlens.compiler.eval.expand.Globals;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What failed statements may have been about to declare, read from their text. Names are pasted
 * together from parts, so this keeps parts. It errs towards "lost": a real mistake may stay
 * unreported until the earlier error is mended, but no error is reported that only follows from
 * another.
 */
final class Losses {
  private static final Pattern DECLARATION =
      Pattern.compile(
          "\\b(?:defm|def|class|multiclass|defvar|deftype|defset\\s[^=]*>)\\b\\s*+([^:;{<=]*)");
  private static final Pattern WORD = Pattern.compile("\\w+");
  private static final Pattern PARENT = Pattern.compile("[:,]\\s*+(\\w++)\\s*+(?![:)\\]])");

  /** A loop may take the names of its defs from a list of strings. */
  private static final Pattern LOOP = Pattern.compile("(?<!!)\\bforeach\\b");

  private static final Pattern QUOTED_WORD = Pattern.compile("\"(\\w++)\"");

  /** A shorter part counts only at the start of a name. */
  private static final int SHORTEST_INNER_PART = 3;

  private static final int LONGEST_NAME_SEARCHED = 200;

  private final Set<String> nameParts = new HashSet<>();
  private final Set<String> parents = new HashSet<>();
  private boolean anything;
  private boolean any;

  void addStatement(String text) {
    any = true;
    Matcher declaration = DECLARATION.matcher(text);
    while (declaration.find()) {
      String name = declaration.group(1).strip();
      anything |= name.equals("\"\"");
      WORD.matcher(name).results().forEach(word -> nameParts.add(word.group()));
    }
    if (LOOP.matcher(text).find()) {
      QUOTED_WORD.matcher(text).results().forEach(word -> nameParts.add(word.group(1)));
    }
    PARENT.matcher(text).results().forEach(parent -> parents.add(parent.group(1)));
  }

  /** Notes a loss whose names cannot be known, such as a whole file. */
  void addAnything() {
    any = true;
    anything = true;
  }

  boolean isEmpty() {
    return !any;
  }

  boolean mayInclude(String name) {
    int length = any ? Math.min(name.length(), LONGEST_NAME_SEARCHED) : 0;
    for (int start = 0; start < length && !anything; start++) {
      for (int end = start == 0 ? 1 : start + SHORTEST_INNER_PART; end <= length; end++) {
        if (nameParts.contains(name.substring(start, end))) {
          return true;
        }
      }
    }
    return anything;
  }

  /** The classes of which defs may be missing, given the class names that were not found. */
  Set<String> classes(Globals globals, List<String> misspelt) {
    if (!any) {
      return Set.of();
    }
    List<String> known = globals.classes.presentKeys();
    if (anything) {
      return Set.copyOf(known);
    }
    Set<String> named = new HashSet<>(parents);
    misspelt.forEach(name -> Spelling.closest(name, known).ifPresent(named::add));
    Set<String> classes = new HashSet<>();
    named.forEach(name -> classes.addAll(globals.classesMadeBy(name)));
    return classes;
  }
}
