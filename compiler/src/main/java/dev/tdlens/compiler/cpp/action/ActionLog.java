package dev.tdlens.compiler.cpp.action;

import dev.tdlens.compiler.logic.Condition;
import dev.tdlens.grammar.text.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a constructor did, in order, each deed with the condition under which it was done. */
final class ActionLog {
  /** Stands for every operation, or every type. */
  static final String ANY = "*";

  private record Write(int order, ActionSetting setting) {}

  private final Map<String, Map<String, List<Write>>> byTypeAndOperation = new HashMap<>();
  private final Map<String, Condition> legal = new LinkedHashMap<>();
  private final Map<String, Span> registrations = new HashMap<>();
  private final Map<String, List<Promotion>> promotions = new HashMap<>();
  private int writes;

  /** The type to which an operation is promoted; null if it cannot be read. */
  record Promotion(Condition when, @Nullable String type) {}

  void set(String operation, String type, ActionSetting setting) {
    byTypeAndOperation
        .computeIfAbsent(type, key -> new HashMap<>())
        .computeIfAbsent(operation, key -> new ArrayList<>(2))
        .add(new Write(writes++, setting));
  }

  void promote(String operation, String type, Promotion promotion) {
    promotions.computeIfAbsent(operation + " " + type, key -> new ArrayList<>()).add(0, promotion);
  }

  void register(String type, Condition when, @Nullable Span place) {
    legal.merge(type, when, Condition::or);
    if (place != null) {
      registrations.putIfAbsent(type, place);
    }
  }

  /** A log of its own for a run that only asks which types are legal. */
  ActionLog typesOnly() {
    ActionLog copy = new ActionLog();
    copy.legal.putAll(legal);
    return copy;
  }

  Condition isLegal(String type) {
    return legal.getOrDefault(type, Condition.FALSE).or(legal.getOrDefault(ANY, Condition.FALSE));
  }

  List<String> registeredTypes() {
    return legal.keySet().stream().filter(type -> !type.equals(ANY)).toList();
  }

  @Nullable Span registration(String type) {
    return registrations.get(type);
  }

  /** The operations that some statement makes Custom for a type. */
  List<String> customOperationsOn(String type) {
    List<String> custom = new ArrayList<>();
    byTypeAndOperation
        .getOrDefault(type, Map.of())
        .forEach(
            (operation, all) -> {
              if (all.stream().anyMatch(write -> write.setting().action() == Action.CUSTOM)) {
                custom.add(operation);
              }
            });
    custom.sort(null);
    return custom;
  }

  /** The latest first. */
  List<Promotion> promotions(String operation, String type) {
    return promotions.getOrDefault(operation + " " + type, List.of());
  }

  /** The writes that may concern an operation on a type, the latest first. */
  List<ActionSetting> writesTo(String operation, String type) {
    List<Write> found = new ArrayList<>();
    for (String typeKey : List.of(type, ANY)) {
      Map<String, List<Write>> byOperation = byTypeAndOperation.getOrDefault(typeKey, Map.of());
      found.addAll(byOperation.getOrDefault(operation, List.of()));
      found.addAll(byOperation.getOrDefault(ANY, List.of()));
      int table = operation.indexOf(' ') + 1;
      if (table > 0) {
        found.addAll(byOperation.getOrDefault(operation.substring(0, table) + ANY, List.of()));
      }
    }
    found.sort(Comparator.comparingInt(write -> -write.order()));
    List<ActionSetting> settings = new ArrayList<>(found.size());
    for (Write write : found) {
      settings.add(write.setting());
    }
    return settings;
  }
}
