package dev.tdlens.compiler.isel.diff;

import dev.tdlens.grammar.text.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A record or a pattern that was added, removed or altered.
 *
 * @param subject the record's name, or the pattern's text
 * @param place in the new version, unless it was removed
 * @param fields what differs, if it was altered
 */
public record Alteration(Kind kind, String subject, Span place, List<FieldChange> fields) {
  /** What became of it. */
  public enum Kind {
    ADDED,
    REMOVED,
    ALTERED
  }

  /** One field in both versions. A version that lacks the field has empty text. */
  public record FieldChange(String field, String before, String after) {}

  /** Something to compare, with the text of each of its fields. */
  record Item(String subject, Span place, Map<String, String> fields) {}

  /**
   * Pairs the items of two versions, first those with equal fields and then by each key in turn.
   * What finds no partner was added or removed.
   */
  static List<Alteration> between(
      List<Item> before, List<Item> after, List<Function<Item, ?>> keys) {
    List<Alteration> found = new ArrayList<>();
    List<Item> old = before;
    List<Item> now = after;
    for (Function<Item, ?> key : keys) {
      Map<Object, Deque<Item>> waiting = new HashMap<>();
      old.forEach(
          item -> waiting.computeIfAbsent(key.apply(item), unseen -> new ArrayDeque<>()).add(item));
      Set<Item> paired = Collections.newSetFromMap(new IdentityHashMap<>());
      for (Item item : now) {
        Item partner = waiting.getOrDefault(key.apply(item), new ArrayDeque<>()).poll();
        if (partner != null) {
          paired.addAll(List.of(item, partner));
          if (!partner.fields.equals(item.fields)) {
            found.add(
                new Alteration(Kind.ALTERED, item.subject, item.place, changes(partner, item)));
          }
        }
      }
      old = old.stream().filter(item -> !paired.contains(item)).toList();
      now = now.stream().filter(item -> !paired.contains(item)).toList();
    }
    now.forEach(item -> found.add(new Alteration(Kind.ADDED, item.subject, item.place, List.of())));
    old.forEach(
        item -> found.add(new Alteration(Kind.REMOVED, item.subject, item.place, List.of())));
    found.sort(Comparator.comparing(Alteration::kind));
    return found;
  }

  private static List<FieldChange> changes(Item before, Item after) {
    return Stream.concat(after.fields.keySet().stream(), before.fields.keySet().stream())
        .distinct()
        .map(
            name ->
                new FieldChange(
                    name,
                    before.fields.getOrDefault(name, ""),
                    after.fields.getOrDefault(name, "")))
        .filter(change -> !change.before.equals(change.after))
        .toList();
  }
}
