package dev.tdlens.server.workspace;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * As much of a file as is needed to tell whether it is a root. Preprocessor conditions are ignored.
 *
 * @param classes each class and multiclass, with its parents
 * @param defs the names of the defs and defms, or their first parts
 * @param instantiated the parents of the defs and defms
 */
record Outline(
    List<String> includes,
    Map<String, List<String>> classes,
    Set<String> defs,
    Set<String> instantiated) {

  static Outline of(String text) {
    Outline outline =
        new Outline(new ArrayList<>(), new HashMap<>(), new HashSet<>(), new HashSet<>());
    Skimmer words = new Skimmer(text, 0);
    for (char kind = words.next(); kind != Skimmer.END; kind = words.next()) {
      if (kind != Skimmer.WORD) {
        continue;
      }
      if (words.is("def") || words.is("defm")) {
        Skimmer name = new Skimmer(text, words.end());
        if (name.next() == Skimmer.WORD) {
          outline.defs.add(name.word());
        }
        outline.instantiated.addAll(parents(words));
      } else if ((words.is("class") || words.is("multiclass")) && words.next() == Skimmer.WORD) {
        outline.classes.put(words.word(), parents(words));
      } else if (words.is("include") && words.next() == Skimmer.STRING) {
        outline.includes.add(words.content());
      }
    }
    return outline;
  }

  boolean declares(String name) {
    return defs.contains(name) || classes.containsKey(name);
  }

  /** Reads up to the body of a record. */
  private static List<String> parents(Skimmer words) {
    List<String> parents = new ArrayList<>(2);
    int depth = 0;
    char previous = Skimmer.END;
    for (char kind = words.next(); kind != Skimmer.END; previous = kind, kind = words.next()) {
      if (kind == ';' || (kind == '{' && depth == 0)) {
        break;
      }
      if (kind == Skimmer.WORD && depth == 0 && (previous == ':' || previous == ',')) {
        parents.add(words.word());
      }
      depth += Skimmer.nesting(kind);
    }
    return parents;
  }
}
