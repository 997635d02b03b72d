package dev.tdlens.server.lsp.feature;

/** The loose matching that editors apply to what is typed. */
final class Fuzzy {
  private Fuzzy() {}

  /** Whether the typed characters occur in a name in their order, in any case. */
  static boolean matches(String typed, String name) {
    int matched = 0;
    for (int at = 0; at < name.length() && matched < typed.length(); at++) {
      if (Character.toLowerCase(name.charAt(at)) == Character.toLowerCase(typed.charAt(matched))) {
        matched++;
      }
    }
    return matched == typed.length();
  }
}
