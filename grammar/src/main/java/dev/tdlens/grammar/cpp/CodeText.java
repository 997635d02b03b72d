package dev.tdlens.grammar.cpp;

import dev.tdlens.grammar.text.DirectiveComment;
import dev.tdlens.grammar.text.SourceFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * C++ text in which comments, the insides of literals, directives and {@code #if 0} sections are
 * blanks, so that brackets can be matched and names searched without a parser. Offsets are those of
 * the original.
 */
public final class CodeText {
  /** A stretch of the text. */
  public record Range(int start, int end) {}

  private static final Pattern CALLING_MACRO = Pattern.compile("#\\s*define\\s+(\\w+)[^(]*\\(");
  private static final Pattern DISABLED = Pattern.compile("# *if +0\\b");

  private final String code;
  private final Set<String> macros = new HashSet<>();
  private final List<DirectiveComment> directiveComments = new ArrayList<>();

  public CodeText(SourceFile file) {
    String original = withPlainSpaces(file.text());
    boolean mayHaveDirectives = original.contains(DirectiveComment.MARK);
    char[] text = original.toCharArray();
    int at = 0;
    while (at < text.length) {
      char c = text[at];
      if (mayHaveDirectives && original.startsWith("//", at)) {
        DirectiveComment.at(file, at).ifPresent(directiveComments::add);
      }
      if (c == '#') {
        Matcher macro = CALLING_MACRO.matcher(original).region(at, endOfLine(original, at));
        if (macro.lookingAt()) {
          macros.add(macro.group(1));
        }
      }
      at = c == '/' || c == '"' || c == '\'' || c == '#' ? blank(original, text, at) : at + 1;
    }
    code = new String(text);
  }

  /**
   * The text with an ordinary space for each tab, and for each of the other spaces that compilers
   * accept, such as the no-break space that comes with code pasted from a web page.
   */
  public static String withPlainSpaces(String text) {
    char[] plain = null;
    for (int at = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      if (c == '\t' || (c > Byte.MAX_VALUE && isWideSpace(c))) {
        plain = plain == null ? text.toCharArray() : plain;
        plain[at] = ' ';
      }
    }
    return plain == null ? text : new String(plain);
  }

  private static boolean isWideSpace(char c) {
    return Character.isSpaceChar(c) || c == '\u0085' || c == '\u180E' || c == '\uFEFF';
  }

  Set<String> macros() {
    return Set.copyOf(macros);
  }

  /** Blanks what starts here, if anything does, and returns where to go on. */
  private static int blank(String original, char[] text, int at) {
    int end;
    if (original.startsWith("//", at)) {
      end = endOfLine(original, at);
    } else if (original.startsWith("/*", at)) {
      int close = original.indexOf("*/", at + 2);
      end = close < 0 ? text.length : close + 2;
    } else if (text[at] == '#') {
      boolean disabled = DISABLED.matcher(original).region(at, text.length).lookingAt();
      end = disabled ? endOfSection(original, at) : endOfLine(original, at);
    } else if (text[at] == '/' || (text[at] == '\'' && at > 0 && isWordPart(text[at - 1]))) {
      return at + 1;
    } else {
      end = at + 1;
      while (end < text.length && text[end] != text[at] && text[end] != '\n') {
        end += text[end] == '\\' ? 2 : 1;
      }
      Arrays.fill(text, at + 1, Math.min(end, text.length), ' ');
      return end + 1;
    }
    Arrays.fill(text, at, end, ' ');
    return end;
  }

  private static int endOfLine(String text, int from) {
    int end = text.indexOf('\n', from);
    while (end > 0 && (text.startsWith("\\", end - 1) || text.startsWith("\\\r", end - 2))) {
      end = text.indexOf('\n', end + 1);
    }
    return end < 0 ? text.length() : end;
  }

  private static int endOfSection(String text, int from) {
    int depth = 0;
    for (int at = text.indexOf('#', from + 1); at >= 0; at = text.indexOf('#', at + 1)) {
      int word = at + 1;
      while (text.startsWith(" ", word)) {
        word++;
      }
      boolean closes = text.startsWith("endif", word);
      if (depth == 0 && (closes || text.startsWith("el", word))) {
        return endOfLine(text, at);
      }
      depth += closes ? -1 : text.startsWith("if", word) ? 1 : 0;
    }
    return text.length();
  }

  static boolean isWordPart(char c) {
    return c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
  }

  public String text() {
    return code;
  }

  /** The {@code // tdlens:} comments among those that were blanked. */
  public List<DirectiveComment> directiveComments() {
    return List.copyOf(directiveComments);
  }

  /** The text of a range without any white space. */
  public String compact(Range range) {
    StringBuilder compact = new StringBuilder();
    for (int at = range.start(); at < range.end(); at++) {
      if (code.charAt(at) > ' ') {
        compact.append(code.charAt(at));
      }
    }
    return compact.toString();
  }

  /** The bracket that closes the one at an offset; the end of the text if none does. */
  public int closing(int open) {
    int depth = 0;
    for (int at = open; at < code.length(); at++) {
      char c = code.charAt(at);
      if (c == '(' || c == '{' || c == '[') {
        depth++;
      } else if ((c == ')' || c == '}' || c == ']') && --depth == 0) {
        return at;
      }
    }
    return code.length();
  }

  /** The comma-separated parts between the bracket at an offset and its partner. */
  public List<Range> parts(int open) {
    List<Range> parts = new ArrayList<>();
    int close = closing(open);
    int start = open + 1;
    for (int at = start; at < close; at++) {
      char c = code.charAt(at);
      if (c == '(' || c == '{' || c == '[') {
        at = closing(at);
      } else if (c == ',') {
        parts.add(new Range(skipSpace(start), at));
        start = at + 1;
      }
    }
    if (skipSpace(start) < close) {
      parts.add(new Range(skipSpace(start), close));
    }
    return parts;
  }

  /** Each place in a range that has a name, with just these qualifiers after its start. */
  public List<Range> mentions(String name, Range within) {
    List<Range> found = new ArrayList<>();
    String part = text(within);
    for (int i = part.indexOf(name); i >= 0 && !name.isEmpty(); i = part.indexOf(name, i + 1)) {
      int at = within.start() + i;
      if ((at == 0 || !isWordPart(code.charAt(at - 1))) && endOfName(at) == at + name.length()) {
        found.add(new Range(at, at + name.length()));
      }
    }
    return found;
  }

  /** Where a regular expression matches in a range. */
  public List<MatchResult> matches(Pattern pattern, Range within) {
    List<MatchResult> found = new ArrayList<>();
    Matcher matcher = pattern.matcher(code).region(within.start(), within.end());
    while (matcher.find()) {
      found.add(matcher.toMatchResult());
    }
    return found;
  }

  public String text(Range range) {
    return code.substring(range.start(), range.end());
  }

  public Range whole() {
    return new Range(0, code.length());
  }

  /** The offset just after the code that comes before an offset. */
  public int skipSpaceBack(int from) {
    int at = from;
    while (at > 0 && code.charAt(at - 1) <= ' ') {
      at--;
    }
    return at;
  }

  /** Whether the code before an offset ends in some text. */
  public boolean follows(int offset, String text) {
    return code.startsWith(text, skipSpaceBack(offset) - text.length());
  }

  /** The end of the name, which may be qualified, that starts at an offset. */
  public int endOfName(int start) {
    int end = start;
    while (end < code.length() && (isWordPart(code.charAt(end)) || code.startsWith("::", end))) {
      end += code.charAt(end) == ':' ? 2 : 1;
    }
    return end;
  }

  public int skipSpace(int from) {
    int at = from;
    while (at < code.length() && code.charAt(at) <= ' ') {
      at++;
    }
    return at;
  }
}
