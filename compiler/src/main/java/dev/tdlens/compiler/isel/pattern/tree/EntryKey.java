package dev.tdlens.compiler.isel.pattern.tree;

import dev.tdlens.compiler.machine.Symbol;
import dev.tdlens.compiler.machine.type.HardwareMode;
import dev.tdlens.compiler.machine.type.TypeSet;
import dev.tdlens.compiler.record.Records;
import dev.tdlens.compiler.record.StableNames;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Identifies an entry by what it says. The key stays the same when the file is edited elsewhere, in
 * forks and in separate runs, since it holds no position and no {@code anonymous_N}. It also stays
 * when only the entry's priority changes.
 *
 * @param content the def's name if it has one, the source, the result, the predicates and the mode
 * @param twin how many entries with the same content are defined before this one; mostly 0
 */
public record EntryKey(String content, int twin) {
  /** The keys of all entries of a {@linkplain Roots root}. */
  public static Map<PatternEntry, EntryKey> ofRoot(String root, PatternSet patterns) {
    Records records = patterns.target().records();
    List<PatternEntry> asDefined =
        patterns.entriesByRoot().getOrDefault(root, List.of()).stream()
            .sorted(Comparator.comparingInt(entry -> records.idOf(entry.def())))
            .toList();
    StableNames names = new StableNames();
    Map<String, Integer> seen = new HashMap<>();
    Map<PatternEntry, EntryKey> keys = new HashMap<>();
    for (PatternEntry entry : asDefined) {
      String content = contentOf(entry, names);
      keys.put(entry, new EntryKey(content, seen.merge(content, 1, Integer::sum) - 1));
    }
    return keys;
  }

  /** The {@link #content} of an entry's key, which needs no other entry. */
  public static String contentOf(PatternEntry entry, StableNames names) {
    String name = entry.def().isAnonymous() ? "" : names.nameOf(entry.def()) + ": ";
    return name + meaningOf(entry, names);
  }

  /** The same without the name of the def. */
  public static String meaningOf(PatternEntry entry, StableNames names) {
    StringBuilder text = new StringBuilder();
    write(entry.source(), names, text);
    write(entry.result(), names, text.append(" -> "));
    entry.implicitResults().forEach(set -> text.append(" sets ").append(names.nameOf(set)));
    entry.predicates().stream()
        .map(names::nameOf)
        .sorted()
        .distinct()
        .forEach(predicate -> text.append(" if ").append(predicate));
    if (entry.mode() != null) {
      HardwareMode mode = entry.mode().required();
      text.append(" in ").append(mode == null ? "the default mode" : names.nameOf(mode.def()));
    }
    return text.toString();
  }

  private static void write(PatternNode node, StableNames names, StringBuilder text) {
    text.append(node.isLeaf() ? "" : "(");
    if (node.symbol() instanceof Symbol.Defined defined) {
      text.append(names.nameOf(defined.def()));
    } else {
      text.append(node.symbol() instanceof Symbol.Literal literal ? literal.value() : "?");
    }
    for (int i = 0; i < node.typeCount(); i++) {
      TypeSet types = node.typeSet(i);
      text.append(':').append(Objects.<Object>requireNonNullElse(types.single(), types));
    }
    for (PredicateCall call : node.predicates()) {
      text.append('[').append(names.nameOf(call.predicate().def())).append(']');
    }
    for (int i = 0; i < node.childCount(); i++) {
      write(node.child(i), names, text.append(i == 0 ? " " : ", "));
    }
    text.append(node.isLeaf() ? "" : ")").append(node.name() == null ? "" : ":$" + node.name());
  }

  @Override
  public String toString() {
    return twin == 0 ? content : content + " #" + (twin + 1);
  }
}
