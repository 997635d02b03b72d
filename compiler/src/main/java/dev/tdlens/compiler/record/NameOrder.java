package dev.tdlens.compiler.record;

/** The order of record names in which {@code R9} comes before {@code R10}. */
public final class NameOrder {
  private NameOrder() {}

  /** Of two runs of digits at the same place, the shorter is less, even with leading zeros. */
  public static int compare(String a, String b) {
    int shared = Math.min(a.length(), b.length());
    int at = 0;
    while (at < shared && a.charAt(at) == b.charAt(at)) {
      at++;
    }
    int digitsInA = digitsFrom(a, at);
    int digitsInB = digitsFrom(b, at);
    boolean inNumber = (digitsInA > 0 && digitsInB > 0) || (at > 0 && digitsFrom(a, at - 1) > 0);
    if (inNumber && digitsInA != digitsInB) {
      return Integer.compare(digitsInA, digitsInB);
    }
    return at < shared ? a.charAt(at) - b.charAt(at) : a.length() - b.length();
  }

  private static int digitsFrom(String text, int start) {
    int end = start;
    while (end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9') {
      end++;
    }
    return end - start;
  }
}
