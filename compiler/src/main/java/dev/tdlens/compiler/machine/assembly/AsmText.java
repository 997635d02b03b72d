package dev.tdlens.compiler.machine.assembly;

/**
 * An asm string with one alternative taken from each {@code {att|intel}}.
 *
 * @param isBalanced false if a list of alternatives is never closed
 */
public record AsmText(String text, boolean isBalanced) {
  public static AsmText of(String written, int variant) {
    if (written.indexOf('{') < 0) {
      return new AsmText(written, true);
    }
    StringBuilder text = new StringBuilder();
    boolean balanced = true;
    for (int at = 0; at < written.length(); at++) {
      char letter = written.charAt(at);
      if (letter == '{' && (at == 0 || "$\\".indexOf(written.charAt(at - 1)) < 0)) {
        int end = closing(written, at);
        String[] alternatives = written.substring(at + 1, end).split("\\|", -1);
        text.append(variant >= 0 && variant < alternatives.length ? alternatives[variant] : "");
        balanced &= end < written.length();
        at = end;
      } else {
        text.append(letter);
      }
    }
    return new AsmText(text.toString(), balanced);
  }

  /** The index of the brace that closes another, or the end of the text. */
  private static int closing(String written, int opening) {
    int depth = 0;
    for (int at = opening; at < written.length(); at++) {
      if (written.charAt(at) == '{') {
        depth++;
      } else if (written.charAt(at) == '}' && written.charAt(at - 1) != '\\' && --depth == 0) {
        return at;
      }
    }
    return written.length();
  }
}
