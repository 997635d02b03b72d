package dev.tdlens.compiler.isel.run.dump;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One node as {@code llc} prints it, on a line of its own or inline as an operand.
 *
 * @param label {@code t28}, or an address in a release build; empty for an inline node
 * @param detail what follows the opcode: {@code <5>}, {@code %0}, a memory operand
 * @param operands each a reference ({@code t27:1}) or an inline node ({@code Constant:i32<5>})
 */
record DumpLine(
    String label, List<String> types, String opcode, String detail, List<String> operands) {
  private static final String LABEL = "t\\d{1,9}|0x\\p{XDigit}+";
  private static final String OPCODE = "[\\w.]+(?:::\\w+)?";
  private static final Pattern DEFINITION =
      Pattern.compile(
          "(?:.*Cannot select:)?\\s*(%s): ([\\w,]+) = (%s|<<[^>]*>>)(.*)".formatted(LABEL, OPCODE));
  private static final Pattern INLINE =
      Pattern.compile("(%s):([a-zA-Z]\\w*)(.*)".formatted(OPCODE));

  /** A use of a result of a node that has its own line. */
  static final Pattern REFERENCE = Pattern.compile("(%s)(?::(\\d{1,3}))?".formatted(LABEL));

  /** How a source location ends: with a line, perhaps a column, and where it was inlined. */
  private static final Pattern LOCATION_END = Pattern.compile(":\\d+( \\])*$");

  /** An external symbol, which is any text for inline assembly, and may go on past the line. */
  private static final Pattern QUOTED =
      Pattern.compile("(?<=Symbol(:\\w{1,9})?)'.*?('(?=, | \\[TF|$)|$)");

  private static final Pattern FIRST_OPERAND =
      Pattern.compile(" ((?:%s)\\b|(?!D:)%s:[a-zA-Z])".formatted(LABEL, OPCODE));

  /** The line as a dump has it, without a source location. */
  @Override
  public String toString() {
    String space = detail.isEmpty() || detail.startsWith("<") || detail.startsWith(":") ? "" : " ";
    String head = label + ": " + String.join(",", types) + " = " + opcode + space + detail;
    return operands.isEmpty() ? head : head + " " + String.join(", ", operands);
  }

  static boolean definesNode(String line) {
    return line.contains(" = ") && DEFINITION.matcher(line.stripTrailing()).matches();
  }

  static Optional<DumpLine> parse(String line) {
    Matcher match = DEFINITION.matcher(line.stripTrailing());
    if (!match.matches()) {
      return Optional.empty();
    }
    String rest = withoutLocation(match.group(4));
    String outline = outline(rest);
    Matcher first = FIRST_OPERAND.matcher(outline);
    int start = first.find() ? first.start() : rest.length();
    return Optional.of(
        new DumpLine(
            match.group(1),
            List.of(match.group(2).split(",", -1)),
            match.group(3),
            rest.substring(0, start).strip(),
            split(rest.substring(start), outline.substring(start)).stream()
                .map(String::strip)
                .toList()));
  }

  static Optional<DumpLine> parseInline(String operand) {
    Matcher match = INLINE.matcher(operand);
    return match.matches() && !REFERENCE.matcher(operand).matches()
        ? Optional.of(
            new DumpLine(
                "", List.of(match.group(2)), match.group(1), match.group(3).strip(), List.of()))
        : Optional.empty();
  }

  /** The text with all that is in brackets blanked, so that its commas and names do not count. */
  private static String outline(String line) {
    String text = QUOTED.matcher(line).replaceAll(found -> "#".repeat(found.group().length()));
    StringBuilder outline = new StringBuilder();
    int depth = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      depth += "<([".indexOf(c) >= 0 ? 1 : 0;
      outline.append(depth > 0 ? '#' : c);
      depth -= depth > 0 && ">)]".indexOf(c) >= 0 ? 1 : 0;
    }
    return outline.toString();
  }

  /**
   * With debug information, a comma and a source location end the line. Its path may hold any
   * character, commas too, so it starts after the last operand and not at the last comma.
   */
  private static String withoutLocation(String text) {
    if (!LOCATION_END.matcher(text).find()) {
      return text;
    }
    List<String> parts = split(text, outline(text));
    int end = parts.get(0).length();
    for (String part : parts.subList(1, parts.size())) {
      if (!isOperand(part.strip())) {
        break;
      }
      end += 1 + part.length();
    }
    return text.substring(0, end);
  }

  private static boolean isOperand(String text) {
    return REFERENCE.matcher(text).matches()
        || (INLINE.matcher(text).matches() && !LOCATION_END.matcher(text).find());
  }

  /** The pieces between the commas of the outline. */
  private static List<String> split(String text, String outline) {
    List<String> parts = new ArrayList<>();
    for (int start = 0; start < text.length(); ) {
      int comma = outline.indexOf(',', start);
      int end = comma < 0 ? text.length() : comma;
      parts.add(text.substring(start, end));
      start = end + 1;
    }
    return parts;
  }
}
