package dev.tdlens.server.workspace;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import dev.tdlens.compiler.check.Rules;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.diagnostic.Spelling;
import dev.tdlens.grammar.text.SourceFile;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a settings file, and names whatever is wrong with it. */
final class SettingsReader {
  private static final List<String> KEYS =
      List.of("roots", "includes", "macros", "llvm", "rules", "actions");
  private static final List<String> ACTIONS =
      List.of("Legal", "Promote", "Expand", "LibCall", "Custom");
  private static final List<String> LEVELS = List.of("off", "info", "warning", "error");

  private final SourceFile file;

  private SettingsReader(SourceFile file) {
    this.file = file;
  }

  static Settings read(SourceFile file) {
    return new SettingsReader(file).read();
  }

  private Settings read() {
    JsonObject all = object(parse(), "the file");
    all.keySet().forEach(key -> requireOneOf(KEYS, key, "key"));
    return new Settings(
        paths(all, "roots"),
        paths(all, "includes"),
        Set.copyOf(strings(all, "macros")),
        release(all.get("llvm")),
        rules(object(all.get("rules"), "'rules'")),
        actions(object(all.get("actions"), "'actions'")));
  }

  private Map<String, Map<String, String>> actions(JsonObject opcodes) {
    Map<String, Map<String, String>> actions = new TreeMap<>();
    for (String opcode : opcodes.keySet()) {
      JsonObject types = object(opcodes.get(opcode), "the actions of '" + opcode + "'");
      for (String type : types.keySet()) {
        String action = string(types.get(type), "the action of '" + opcode + "' on " + type);
        requireOneOf(ACTIONS, action, "action");
        String qualified =
            opcode.contains("::") ? opcode : "ISD::" + opcode.toUpperCase(Locale.ROOT);
        actions
            .computeIfAbsent(qualified, key -> new TreeMap<>())
            .put(type.replace("MVT::", ""), action);
      }
    }
    return actions;
  }

  private JsonElement parse() {
    try {
      return JsonParser.parseString(file.text());
    } catch (JsonParseException e) {
      Matcher place = Pattern.compile(" at line \\d+ column \\d+").matcher("" + e.getMessage());
      throw problem("this is not valid JSON" + (place.find() ? place.group() : "") + ".");
    }
  }

  private @Nullable Integer release(@Nullable JsonElement value) {
    if (value == null) {
      return null;
    }
    if (!value.isJsonPrimitive() || !value.getAsString().matches("\\d{1,3}")) {
      throw problem("'llvm' must be a release number such as 22.");
    }
    return value.getAsInt();
  }

  private Map<String, Optional<Severity>> rules(JsonObject levels) {
    Map<String, Optional<Severity>> rules = new TreeMap<>();
    for (String rule : levels.keySet()) {
      requireOneOf(Rules.codes(), rule, "rule");
      String level = string(levels.get(rule), "the level of '" + rule + "'");
      requireOneOf(LEVELS, level, "level");
      rules.put(
          rule,
          level.equals("off")
              ? Optional.empty()
              : Optional.of(Severity.valueOf(level.toUpperCase(Locale.ROOT))));
    }
    return rules;
  }

  private List<Path> paths(JsonObject all, String key) {
    try {
      return strings(all, key).stream()
          .map(name -> Sources.canonical(file.path().resolveSibling(name)))
          .toList();
    } catch (InvalidPathException e) {
      throw problem("'" + key + "' holds a bad path: " + e.getReason() + ".");
    }
  }

  private List<String> strings(JsonObject all, String key) {
    JsonElement value = all.get(key);
    List<String> strings = new ArrayList<>();
    if (value != null) {
      if (!value.isJsonArray()) {
        throw problem("'" + key + "' must be a list of strings.");
      }
      value.getAsJsonArray().forEach(item -> strings.add(string(item, "each of '" + key + "'")));
    }
    return strings;
  }

  private String string(JsonElement value, String what) {
    if (!value.isJsonPrimitive() || !value.getAsJsonPrimitive().isString()) {
      throw problem(what + " must be a string.");
    }
    return value.getAsString();
  }

  private JsonObject object(@Nullable JsonElement value, String what) {
    if (value == null || value.isJsonNull()) {
      return new JsonObject();
    }
    if (!value.isJsonObject()) {
      throw problem(what + " must be a JSON object.");
    }
    return value.getAsJsonObject();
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
