package dev.tdlens.grammar.text;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A line comment that speaks to tdlens: {@code // tdlens: name(argument)}, and then any remark. The
 * scanners find these, so none comes from a string, a block comment or inactive text.
 *
 * @param comment from the slashes to the end of the line
 * @param argument what stands between the parentheses, which may nest
 */
public record DirectiveComment(Location comment, String name, Location argument) {
  /** A text without this has no directive comments. */
  public static final String MARK = "tdlens:";

  private static final Pattern START = Pattern.compile("//+\\s*" + MARK + "\\s*([\\w-]+)\\(");

  /**
   * The directive in the line comment that starts at an offset. After code, it may follow another
   * comment. On a line that is all comment it must come first, or it has been commented out.
   */
  public static Optional<DirectiveComment> at(SourceFile file, int start) {
    String text = file.text();
    int line = file.lineOf(start);
    int end = file.offsetOf(line, Integer.MAX_VALUE);
    boolean alone = text.substring(file.offsetOf(line, 0), start).isBlank();
    Matcher head = START.matcher(text).region(start, end);
    if (!(alone ? head.lookingAt() : head.find())) {
      return Optional.empty();
    }
    int depth = 1;
    for (int at = head.end(); at < end; at++) {
      depth += text.charAt(at) == '(' ? 1 : text.charAt(at) == ')' ? -1 : 0;
      if (depth == 0) {
        Location comment = new Location(file, head.start(), end);
        return Optional.of(
            new DirectiveComment(comment, head.group(1), new Location(file, head.end(), at)));
      }
    }
    return Optional.empty();
  }
}
