package dev.tdlens.grammar.text;

/** The one stretch of an old text that covers all its differences from a new one. */
public record TextChange(int start, int end, int growth) {
  public static TextChange between(String before, String after) {
    int shorter = Math.min(before.length(), after.length());
    int start = 0;
    while (start < shorter && before.charAt(start) == after.charAt(start)) {
      start++;
    }
    int growth = after.length() - before.length();
    int end = before.length();
    while (end > start
        && end + growth > start
        && before.charAt(end - 1) == after.charAt(end + growth - 1)) {
      end--;
    }
    return new TextChange(start, end, growth);
  }

  /** Where the character at an old offset is now, or -1 if it was replaced. */
  public int carry(int offset) {
    if (offset < start) {
      return offset;
    }
    return offset >= end ? offset + growth : -1;
  }
}
