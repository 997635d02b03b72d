package dev.tdlens.server.workspace;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonDeserializer;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import com.google.gson.reflect.TypeToken;
import dev.tdlens.compiler.check.Rules;
import dev.tdlens.compiler.diagnostic.BackEnd;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.diagnostic.Spelling;
import dev.tdlens.grammar.text.SourceFile;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a settings file, and names whatever is wrong with it. */
final class SettingsReader {
  private static final List<String> KEYS =
      List.of(
          "roots",
          "includes",
          "macros",
          "llvm",
          "gen",
          "rules",
          "actions",
          "baseline",
          "recording");
  private static final List<String> ACTIONS =
      List.of("Legal", "Promote", "Expand", "LibCall", "Custom");
  private static final List<String> LEVELS = List.of("off", "info", "warning", "error");

  /** Gson would by itself take a number or a boolean for a string. */
  private static final Gson GSON =
      new GsonBuilder()
          .registerTypeAdapter(
              String.class,
              (JsonDeserializer<String>)
                  (json, type, context) -> {
                    if (json instanceof JsonPrimitive text && text.isString()) {
                      return text.getAsString();
                    }
                    throw new JsonParseException("not a string");
                  })
          .create();

  private final SourceFile file;
  private final JsonObject all;

  private SettingsReader(SourceFile file) {
    this.file = file;
    this.all = parse();
  }

  static Settings read(SourceFile file) {
    return new SettingsReader(file).read();
  }

  private JsonObject parse() {
    try {
      JsonElement json = JsonParser.parseString(file.text());
      if (!json.isJsonObject() && !json.isJsonNull()) {
        throw problem("the file must be a JSON object.");
      }
      return json.isJsonNull() ? new JsonObject() : json.getAsJsonObject();
    } catch (JsonParseException e) {
      Matcher place = Pattern.compile(" at line \\d+ column \\d+").matcher("" + e.getMessage());
      throw problem("this is not valid JSON" + (place.find() ? place.group() : "") + ".");
    }
  }

  private Settings read() {
    all.keySet().forEach(key -> requireOneOf(KEYS, key, "key"));
    return new Settings(
        paths("roots"),
        paths("includes"),
        Set.copyOf(strings("macros")),
        release(),
        rules(),
        actions(),
        backEnds(),
        optionalPath("baseline"),
        optionalPath("recording"));
  }

  private @Nullable Path optionalPath(String key) {
    return bind(key, TypeToken.get(String.class), "a path")
        .map(name -> path(key, name))
        .orElse(null);
  }

  private List<BackEnd> backEnds() {
    List<String> names = strings("gen");
    names.forEach(name -> requireOneOf(BackEnd.flags(), name, "back end"));
    return names.stream().flatMap(name -> BackEnd.named(name).stream()).toList();
  }

  /** A key's value, which must have a shape that the message describes. */
  private <T> Optional<T> bind(String key, TypeToken<T> type, String shape) {
    try {
      return Optional.ofNullable(GSON.fromJson(all.get(key), type));
    } catch (JsonParseException e) {
      throw problem("'" + key + "' must be " + shape + ".");
    }
  }

  private List<String> strings(String key) {
    List<String> strings =
        bind(key, new TypeToken<List<String>>() {}, "a list of strings").orElse(List.of());
    if (strings.stream().anyMatch(Objects::isNull)) {
      throw problem("'" + key + "' has an empty item, or a comma after its last one.");
    }
    return strings;
  }

  private List<Path> paths(String key) {
    return strings(key).stream().map(name -> path(key, name)).toList();
  }

  private Path path(String key, String name) {
    try {
      return Sources.canonical(file.path().resolveSibling(name));
    } catch (InvalidPathException e) {
      throw problem("'" + key + "' holds a bad path: " + e.getReason() + ".");
    }
  }

  private @Nullable Integer release() {
    String shape = "a release number such as 22";
    JsonPrimitive release = bind("llvm", TypeToken.get(JsonPrimitive.class), shape).orElse(null);
    if (release != null && !release.getAsString().matches("\\d{1,3}")) {
      throw problem("'llvm' must be " + shape + ".");
    }
    return release == null ? null : release.getAsInt();
  }

  private Map<String, Optional<Severity>> rules() {
    Map<String, Optional<Severity>> rules = new TreeMap<>();
    bind("rules", new TypeToken<Map<String, String>>() {}, "like {\"duplicate-pattern\": \"off\"}")
        .orElse(Map.of())
        .forEach(
            (rule, level) -> {
              requireOneOf(Rules.codes(), rule, "rule");
              requireOneOf(LEVELS, String.valueOf(level), "level");
              rules.put(
                  rule,
                  level.equals("off")
                      ? Optional.empty()
                      : Optional.of(Severity.valueOf(level.toUpperCase(Locale.ROOT))));
            });
    return rules;
  }

  private Map<String, Map<String, String>> actions() {
    Map<String, Map<String, String>> actions = new TreeMap<>();
    String shape = "like {\"ISD::ROTL\": {\"i32\": \"Expand\"}}";
    bind("actions", new TypeToken<Map<String, Map<String, String>>>() {}, shape)
        .orElse(Map.of())
        .forEach(
            (opcode, types) -> {
              String qualified =
                  opcode.contains("::") ? opcode : "ISD::" + opcode.toUpperCase(Locale.ROOT);
              Objects.requireNonNullElse(types, Map.<String, String>of())
                  .forEach(
                      (type, action) -> {
                        requireOneOf(ACTIONS, String.valueOf(action), "action");
                        actions
                            .computeIfAbsent(qualified, key -> new TreeMap<>())
                            .put(type.replace("MVT::", ""), action);
                      });
            });
    return actions;
  }

  private void requireOneOf(Collection<String> known, String name, String kind) {
    if (!known.contains(name)) {
      String hint = Spelling.hint(name, known);
      String help = hint.isEmpty() ? " Choose from: " + String.join(", ", known) + "." : hint;
      throw problem("unknown " + kind + " '" + name + "'." + help);
    }
  }

  private WorkspaceException problem(String text) {
    return new WorkspaceException(file.path() + ": " + text);
  }
}
