package dev.tdlens.compiler.record;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Names defs in a way that edits elsewhere leave alone, as the N of {@code anonymous_N} is not. An
 * anonymous def goes by its classes and a hash of its fields. One thread at a time may use it.
 */
public final class StableNames implements DefNames {
  private static final Pattern NUMBERED = Pattern.compile(Records.ANONYMOUS_PREFIX + "[0-9]+");

  private final Map<Def, String> known = new HashMap<>();

  @Override
  public String nameOf(Def def) {
    if (!def.isAnonymous()) {
      return withoutNumbers(def.name());
    }
    String name = known.get(def);
    if (name == null) {
      String classes = String.join("+", def.type().classes());
      // This is how the def is named in its own fields.
      known.put(def, classes);
      StringBuilder fields = new StringBuilder();
      for (int slot = 0; slot < def.layout().fields().size(); slot++) {
        def.valueAt(slot).appendTo(fields.append(';'), this);
      }
      String text = withoutNumbers(fields.toString()).replace("\r\n", "\n");
      name = classes + "<" + Integer.toHexString(text.hashCode()) + ">";
      known.put(def, name);
    }
    return name;
  }

  /** An anonymous {@code defm} passes its number on to the names of its defs. */
  private static String withoutNumbers(String text) {
    return text.contains(Records.ANONYMOUS_PREFIX)
        ? NUMBERED.matcher(text).replaceAll("anonymous")
        : text;
  }
}
