package dev.tdlens.compiler.machine.assembly;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An asm string as the printer reads it.
 *
 * @param operands the names after each {@code $}, in order
 * @param flaws what the printer cannot read
 */
public record PrintedSyntax(List<String> operands, List<Flaw> flaws) {
  /** A piece of the string, and a sentence on what is wrong with it. */
  public record Flaw(String piece, String advice) {}

  /** An escape, a doubled dollar, a name in braces with its modifier, or a plain name. */
  private static final Pattern SPECIAL =
      Pattern.compile(
          "\\\\(?<escaped>.?)|\\$\\$|\\$\\{(?<braced>\\w*)(?<modifier>:\\w*)?(?<end>}?)|\\$(?<plain>\\w*)",
          Pattern.DOTALL);

  private static final String ESCAPES = "nt${|}\\";

  public static PrintedSyntax of(AsmText written) {
    List<String> operands = new ArrayList<>();
    List<Flaw> flaws = new ArrayList<>(0);
    for (Matcher special = SPECIAL.matcher(written.text()); special.find(); ) {
      String name = special.group(special.start("braced") < 0 ? "plain" : "braced");
      String advice = adviceOn(special, name);
      if (advice != null) {
        flaws.add(new Flaw(special.group(), advice));
      } else if (name != null && !name.isEmpty()) {
        operands.add(name);
      }
    }
    return new PrintedSyntax(operands, flaws);
  }

  private static @Nullable String adviceOn(Matcher special, @Nullable String name) {
    if (name == null) {
      String escaped = special.group("escaped");
      return escaped == null || (!escaped.isEmpty() && ESCAPES.contains(escaped))
          ? null
          : "A backslash may only come before n, t, $, {, |, } or another backslash.";
    }
    String modifier = special.group("modifier");
    if (":".equals(modifier)) {
      return "Name a modifier after the colon, or remove the colon.";
    } else if ("".equals(special.group("end"))) {
      return "Close the operand's name with '}'.";
    }
    return name.isEmpty() && modifier == null
        ? "Name an operand after the '$', or write '$$' for a dollar sign."
        : null;
  }
}
