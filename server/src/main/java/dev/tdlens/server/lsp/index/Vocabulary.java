package dev.tdlens.server.lsp.index;

import dev.tdlens.grammar.parse.Characters;
import dev.tdlens.grammar.text.SourceFile;
import java.util.BitSet;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;

/**
 * Tells which files may hold a word, far faster than a look through their text. "No" is certain.
 * What it knows of a version of a file lasts as long as that version. Any thread may use it.
 */
public final class Vocabulary {
  private final Map<SourceFile, BitSet> hashes = Collections.synchronizedMap(new WeakHashMap<>());

  /** Text that is not one word, such as a file's name, may be anywhere. */
  boolean mayHold(SourceFile file, String word) {
    return !word.chars().allMatch(c -> Characters.continuesWord((char) c))
        || hashes.computeIfAbsent(file, Vocabulary::hashesOf).get(slot(word.hashCode(), file));
  }

  private static BitSet hashesOf(SourceFile file) {
    String text = file.text();
    BitSet found = new BitSet();
    int hash = 0;
    for (int at = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      if (Characters.continuesWord(c)) {
        hash = 31 * hash + c;
      } else if (hash != 0) {
        found.set(slot(hash, file));
        hash = 0;
      }
    }
    found.set(slot(hash, file));
    found.set(slot(0, file));
    return found;
  }

  /** With a bit for each character, few of a file's bits are set. */
  private static int slot(int hash, SourceFile file) {
    return Math.floorMod(hash, file.text().length() + 1);
  }
}
