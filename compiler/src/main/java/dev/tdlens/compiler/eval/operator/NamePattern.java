package dev.tdlens.compiler.eval.operator;

import dev.tdlens.compiler.eval.term.Call;
import dev.tdlens.compiler.eval.term.Context;
import dev.tdlens.compiler.eval.term.World;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** The POSIX regular expression of a {@code !match} or {@code !instances}. */
final class NamePattern {
  private static final Pattern POSIX_CLASS = Pattern.compile("\\[:([a-z])([a-z]+):]");

  private final Pattern pattern;
  private final World world;

  private NamePattern(Pattern pattern, World world) {
    this.pattern = pattern;
    this.world = world;
  }

  static NamePattern compile(String expression, Call.Site site, Context context) {
    try {
      Matcher classes = POSIX_CLASS.matcher(expression);
      String translated = classes.replaceAll(found -> javaClass(found.group(1), found.group(2)));
      return new NamePattern(Pattern.compile(translated, Pattern.DOTALL), context.world());
    } catch (PatternSyntaxException e) {
      throw context.refuse(
          site, "\"" + expression + "\" is not a regular expression: " + e.getDescription() + ".");
    }
  }

  private static String javaClass(String initial, String rest) {
    String name = Character.toUpperCase(initial.charAt(0)) + rest;
    return "\\\\p{" + (name.equals("Xdigit") ? "XDigit" : name) + "}";
  }

  /** Whether any part of a text matches. */
  boolean occursIn(String text) {
    return pattern.matcher(new Metered(text, world)).find();
  }

  /** Charges for each character looked at, since a backtracking search need not end soon. */
  private record Metered(String text, World world) implements CharSequence {
    @Override
    public int length() {
      return text.length();
    }

    @Override
    public char charAt(int index) {
      world.spend(1);
      return text.charAt(index);
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.subSequence(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
