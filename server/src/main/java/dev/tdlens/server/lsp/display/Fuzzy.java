package dev.tdlens.server.lsp.display;

/** The loose matching that editors apply to what is typed. */
public final class Fuzzy {
  /** The bit in which the two cases of an ASCII letter differ. */
  private static final int CASE = 'a' ^ 'A';

  private Fuzzy() {}

  /** Whether the typed characters occur in a name in their order, in any case. */
  public static boolean matches(String typed, String name) {
    int at = 0;
    for (int matched = 0; matched < typed.length(); matched++, at++) {
      int wanted = typed.charAt(matched) | CASE;
      while (at < name.length() && (name.charAt(at) | CASE) != wanted) {
        at++;
      }
      if (at == name.length()) {
        return false;
      }
    }
    return true;
  }
}
