package dev.tdlens.server.workspace.baseline;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.grammar.text.SourceFile;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The findings that a team has accepted for now, each with how often it occurs.
 *
 * @param byText what a file of version 1 holds, with paths from {@code folder}
 */
public record Baseline(Map<Key, Integer> byKey, Map<Fingerprint, Integer> byText, Path folder) {
  public static final Baseline NONE = new Baseline(Map.of(), Map.of(), Path.of(""));

  private static final int VERSION = 2;

  /** Identifies what a rule says of one record, wherever the record is written. */
  public record Key(String target, String code, String record, String cause) {}

  /**
   * What a rule says of one record.
   *
   * @param decision equal for the findings that version 1 held as one, though at several places
   */
  public record Item(Key key, Location place, Object decision) {}

  /** The file's form. */
  private record Written(int version, List<Entry> findings) {}

  private record Entry(String target, String code, String record, String cause, int count) {}

  /** Reads a file of any version so far; the exception's message says what is wrong with it. */
  public static Baseline read(SourceFile file) throws JsonParseException {
    Baseline baseline =
        new Baseline(
            new HashMap<>(), new HashMap<>(), Objects.requireNonNull(file.path().getParent()));
    int version;
    try {
      JsonElement all = JsonParser.parseString(file.text());
      version = member(all, "version").getAsInt();
      if (version == 1 || version == VERSION) {
        member(all, "findings").getAsJsonArray().forEach(entry -> baseline.add(entry, version));
        return baseline;
      }
    } catch (JsonParseException
        | IllegalStateException
        | UnsupportedOperationException
        | NumberFormatException e) {
      Matcher place = Pattern.compile(" at line \\d+ column \\d+").matcher("" + e.getMessage());
      String flaw =
          place.find()
              ? "it is not valid JSON" + place.group()
              : "a member is missing or has the wrong type";
      throw new JsonParseException(
          file.path() + " is not a baseline: " + flaw + ". --write-baseline makes one.", e);
    }
    throw new JsonParseException(
        "%s is a baseline of version %d, and this tdlens reads up to version %d."
            .formatted(file.path(), version, VERSION));
  }

  private void add(JsonElement entry, int version) {
    int count = member(entry, "count").getAsInt();
    String code = text(entry, "code");
    if (version == 1) {
      byText.merge(
          new Fingerprint(text(entry, "file"), code, text(entry, "source")), count, Integer::sum);
    } else {
      Key key = new Key(text(entry, "target"), code, text(entry, "record"), text(entry, "cause"));
      byKey.merge(key, count, Integer::sum);
    }
  }

  private static String text(JsonElement object, String name) {
    return member(object, name).getAsString();
  }

  private static JsonElement member(JsonElement object, String name) {
    JsonElement member = object.getAsJsonObject().get(name);
    if (member == null) {
      throw new JsonParseException("no " + name);
    }
    return member;
  }

  /** The text of a file that accepts some findings. */
  public static String print(Map<Key, Integer> counts) {
    List<Entry> entries =
        counts.entrySet().stream()
            .map(
                each -> {
                  Key key = each.getKey();
                  return new Entry(key.target, key.code, key.record, key.cause, each.getValue());
                })
            .sorted(
                Comparator.comparing(Entry::target)
                    .thenComparing(Entry::code)
                    .thenComparing(Entry::record)
                    .thenComparing(Entry::cause))
            .toList();
    return new GsonBuilder()
            .setPrettyPrinting()
            .disableHtmlEscaping()
            .create()
            .toJson(new Written(VERSION, entries))
        + "\n";
  }

  /**
   * Tells for each item whether it is accepted. Of more equal ones than it holds, the first are.
   */
  public List<Boolean> holds(List<Item> items) {
    if (byKey.isEmpty() && byText.isEmpty()) {
      return Collections.nCopies(items.size(), false);
    }
    Map<Object, Integer> spent = new HashMap<>();
    Set<Object> held = new HashSet<>();
    return items.stream()
        .map(
            item ->
                byText.isEmpty()
                    ? spent.merge(item.key, 1, Integer::sum) <= byKey.getOrDefault(item.key, 0)
                    : holdsText(item, spent, held))
        .toList();
  }

  /** Version 1 counted one finding for all the records that a rule reports at one place. */
  private boolean holdsText(Item item, Map<Object, Integer> spent, Set<Object> held) {
    List<Object> place = List.of(item.key.code, item.place);
    Fingerprint print = Fingerprint.of(item.key.code, item.place, folder);
    boolean holds =
        held.contains(place)
            || held.contains(item.decision)
            || spent.merge(print, 1, Integer::sum) <= byText.getOrDefault(print, 0);
    if (holds) {
      held.addAll(List.of(place, item.decision));
    }
    return holds;
  }
}
