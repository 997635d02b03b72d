package dev.tdlens.compiler.eval.operator;

import dev.tdlens.compiler.eval.problem.Limit;
import java.util.BitSet;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites a POSIX extended regular expression, as LLVM accepts it, in the syntax that RE2/J and
 * Java share. The input has one character for each byte. Every literal comes out as a hexadecimal
 * escape, so that nothing that is special only to those two can slip through.
 */
public final class PosixSyntax {
  private static final int MOST_REPEATS = 255;
  private static final int MOST_REFERRED_GROUPS = 9;
  private static final String ASCII = new String(IntStream.range(0, 128).toArray(), 0, 128);

  /** Each class as the first and last character of its ranges. */
  private static final Map<String, String> CLASSES =
      Map.ofEntries(
          Map.entry("alnum", "09AZaz"),
          Map.entry("alpha", "AZaz"),
          Map.entry("blank", "\t\t  "),
          Map.entry("cntrl", "\1\37\177\177"),
          Map.entry("digit", "09"),
          Map.entry("graph", "!~"),
          Map.entry("lower", "az"),
          Map.entry("print", " ~"),
          Map.entry("punct", "!/:@[`{~"),
          Map.entry("space", "\t\r  "),
          Map.entry("upper", "AZ"),
          Map.entry("xdigit", "09AFaf"));

  /**
   * The outcome.
   *
   * @param size how many parts it has, with counted repetitions written out
   * @param backtracks whether it has a back-reference or a word's edge, which RE2/J lacks
   */
  record Translation(String text, long size, boolean backtracks) {}

  private final String source;
  private final StringBuilder out = new StringBuilder("(?s)");
  private final BitSet closedGroups = new BitSet();
  private int groups;
  private int at;
  private boolean backtracks;

  private PosixSyntax(String source) {
    this.source = source;
  }

  /** The expression for Java's matcher, which suits short texts such as names. */
  public static Pattern compile(String source) {
    return Pattern.compile(translate(source).text());
  }

  /** Throws {@link PatternSyntaxException} for what LLVM rejects. */
  static Translation translate(String source) {
    Limit.REGEX_SIZE.check(source.length());
    PosixSyntax syntax = new PosixSyntax(source);
    long size = syntax.alternatives();
    syntax.require(syntax.at == source.length(), "a ')' closes nothing");
    return new Translation(syntax.out.toString(), size, syntax.backtracks);
  }

  /** Why LLVM rejects an expression; null if it does not, or if the expression is too large. */
  public static @Nullable String faultIn(String source) {
    try {
      translate(source);
      return null;
    } catch (PatternSyntaxException fault) {
      return fault.getDescription();
    } catch (Limit.Exceeded tooLarge) {
      return null;
    }
  }

  /** Whether an expression is well formed, within the limits, and needs no backtracking. */
  public static boolean isPlain(String source) {
    try {
      return !translate(source).backtracks();
    } catch (PatternSyntaxException | Limit.Exceeded unfit) {
      return false;
    }
  }

  /** The ASCII characters that a well-formed {@code [...]} stands for. */
  public static IntPredicate lettersOf(String bracket) {
    Matcher matcher = Pattern.compile(translate(bracket).text()).matcher(ASCII);
    BitSet letters = new BitSet();
    while (matcher.find()) {
      letters.set(matcher.start());
    }
    return letters::get;
  }

  private long alternatives() {
    long size = 0;
    while (true) {
      require(!endsAlternative(), "it, or one of its alternatives, is empty");
      while (!endsAlternative()) {
        size += piece();
        Limit.REGEX_SIZE.check(size);
      }
      if (!take("|")) {
        return size;
      }
      out.append('|');
    }
  }

  private boolean endsAlternative() {
    return at == source.length() || sees("|") || sees(")");
  }

  /** An atom, and the one repetition that it may have. */
  private long piece() {
    require(!seesRepetition(), "a repetition has nothing to repeat");
    if (take("^")) {
      out.append("\\A");
      return 1;
    }
    out.append("(?:");
    long size = atom();
    out.append(')');
    if (!seesRepetition()) {
      return size;
    }
    if (take("{")) {
      return size * bounds();
    }
    out.append(source.charAt(at++));
    return size;
  }

  private long atom() {
    if (take("(")) {
      return 1 + group();
    } else if (take(".")) {
      out.append('.');
    } else if (take("$")) {
      out.append("\\z");
    } else if (take("[[:<:]]")) {
      needBacktracking("(?<!\\w)(?=\\w)");
    } else if (take("[[:>:]]")) {
      needBacktracking("(?<=\\w)(?!\\w)");
    } else if (take("[")) {
      bracket();
    } else if (take("\\")) {
      escape();
    } else {
      literal(source.charAt(at++));
    }
    return 1;
  }

  private long group() {
    int number = ++groups;
    out.append('(');
    long size = sees(")") || at == source.length() ? 0 : alternatives();
    require(take(")"), "a '(' is not closed");
    out.append(')');
    closedGroups.set(number, number <= MOST_REFERRED_GROUPS);
    return size;
  }

  /** A backslash makes any character plain, so {@code \d} is the letter d. */
  private void escape() {
    require(at < source.length(), "it ends with a backslash");
    if (take("g")) {
      require(take("{"), "\\g needs a group's number in braces");
      int group = number();
      require(take("}"), "\\g needs a group's number in braces");
      backReference(group);
    } else if (isDigitAt(at) && !sees("0")) {
      backReference(source.charAt(at++) - '0');
    } else {
      literal(source.charAt(at++));
    }
  }

  private void backReference(int group) {
    require(closedGroups.get(group), "a back-reference names no group before it");
    needBacktracking("\\" + group);
  }

  private void needBacktracking(String text) {
    backtracks = true;
    out.append(text);
  }

  /**
   * Reads {@code m}, {@code m,} or {@code m,n} and the closing brace, and gives the copies made.
   */
  private int bounds() {
    int least = number();
    int most = least;
    out.append('{').append(least);
    if (take(",")) {
      out.append(',');
      if (isDigitAt(at)) {
        most = number();
        out.append(most);
      }
    }
    require(take("}"), "a '{' is not closed");
    require(least <= most && most <= MOST_REPEATS, "counts must rise, and be at most 255");
    out.append('}');
    return most + 1;
  }

  /** The digits that follow, or some number that is too large. */
  private int number() {
    int number = 0;
    while (isDigitAt(at)) {
      number = Math.min(10 * number + source.charAt(at++) - '0', MOST_REPEATS + 1);
    }
    return number;
  }

  /** In brackets a backslash is plain, and so are a leading ']' and a '-' at either end. */
  private void bracket() {
    out.append(take("^") ? "[^" : "[");
    if (sees("]") || sees("-")) {
      literal(source.charAt(at++));
    }
    while (!take("]")) {
      if (sees("-]")) {
        literal(source.charAt(at++));
      } else if (take("[:")) {
        namedClass();
      } else if (take("[=")) {
        require(!sees("-") && !sees("]"), "'-' and ']' have no class of equivalents");
        literal(element("=]"));
      } else {
        range();
      }
    }
    out.append(']');
  }

  private void namedClass() {
    int end = source.indexOf(":]", at);
    String ranges = end < 0 ? "" : CLASSES.getOrDefault(source.substring(at, end), "");
    require(!ranges.isEmpty(), "it names no class such as [:alpha:]");
    at = end + 2;
    for (int i = 0; i < ranges.length(); i += 2) {
      literal(ranges.charAt(i));
      out.append('-');
      literal(ranges.charAt(i + 1));
    }
  }

  private void range() {
    require(!sees("-"), "a '-' in brackets stands first, last or in a range");
    char first = member();
    literal(first);
    if (!sees("-]") && take("-")) {
      char last = member();
      require(first <= last, "a range in brackets runs backwards");
      out.append('-');
      literal(last);
    }
  }

  private char member() {
    require(at < source.length(), "a '[' is not closed");
    return take("[.") ? element(".]") : source.charAt(at++);
  }

  private char element(String closing) {
    require(
        source.startsWith(closing, at + 1), "tdlens reads only one character in [. .] or [= =]");
    char element = source.charAt(at);
    at += 1 + closing.length();
    return element;
  }

  private void literal(char character) {
    out.append("\\x{").append(Integer.toHexString(character)).append('}');
  }

  /** A brace without a digit after it is a plain character. */
  private boolean seesRepetition() {
    return sees("*") || sees("+") || sees("?") || (sees("{") && isDigitAt(at + 1));
  }

  private boolean isDigitAt(int index) {
    return index < source.length() && source.charAt(index) >= '0' && source.charAt(index) <= '9';
  }

  private boolean sees(String text) {
    return source.startsWith(text, at);
  }

  private boolean take(String text) {
    boolean found = sees(text);
    at += found ? text.length() : 0;
    return found;
  }

  private void require(boolean condition, String otherwise) {
    if (!condition) {
      throw new PatternSyntaxException(otherwise, source, at);
    }
  }
}
