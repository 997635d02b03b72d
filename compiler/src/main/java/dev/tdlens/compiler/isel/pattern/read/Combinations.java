package dev.tdlens.compiler.isel.pattern.read;

import java.util.List;

/** Enumerates the ways to take one element from each of several lists. */
public final class Combinations {
  private Combinations() {}

  /** Fills an array with the combination of a given number; the last list varies fastest. */
  public static <T> T[] pick(List<List<T>> choices, int number, T[] picked) {
    int rest = number;
    for (int i = picked.length - 1; i >= 0; i--) {
      List<T> options = choices.get(i);
      if (options.size() == 1) {
        picked[i] = options.get(0);
      } else {
        picked[i] = options.get(rest % options.size());
        rest /= options.size();
      }
    }
    return picked;
  }
}
