package dev.tdlens.compiler.cpp.action;

import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.logic.Condition;
import dev.tdlens.compiler.machine.node.Opcode;
import dev.tdlens.compiler.machine.type.TypeSystem;
import dev.tdlens.compiler.machine.type.ValueType;
import dev.tdlens.compiler.release.LlvmRelease;
import dev.tdlens.grammar.text.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The legal types and operation actions of all subtargets. Types are spelt as after {@code MVT::}.
 */
public final class OperationActions {
  private final LoweringClasses classes;
  private final ActionLog log;
  private final boolean read;
  private final TypeSystem types;
  private final LlvmRelease release;
  private final Map<Opcode, Map<String, String>> overrides = new HashMap<>();
  private final Map<String, Map<Opcode, List<ActionSetting>>> known = new ConcurrentHashMap<>();

  /** The overrides, by opcode and then by type, beat whatever the C++ says. */
  public OperationActions(
      LoweringClasses classes,
      TypeSystem types,
      LlvmRelease release,
      Map<String, Map<String, String>> overrides,
      Monitor monitor) {
    this.classes = classes;
    this.log = classes.log(monitor);
    this.types = types;
    this.read = classes.areRead();
    this.release = release;
    overrides.forEach(
        (opcode, byType) ->
            this.overrides
                .computeIfAbsent(Opcode.named(opcode), key -> new HashMap<>())
                .putAll(byType));
  }

  /** Whether there is C++ that sets actions. Without it, only the overrides are known. */
  public boolean areRead() {
    return read;
  }

  /** Whether any action is known. */
  public boolean isEmpty() {
    return !read && overrides.isEmpty();
  }

  /** The types that are given a register class in some subtarget, in the order of the code. */
  public List<String> registeredTypes() {
    return log.registeredTypes();
  }

  /** Where a type is legal; everywhere if there is no C++ to say otherwise. */
  public Condition isLegal(String type) {
    return !read || type.equals("Other") ? Condition.TRUE : log.isLegal(type);
  }

  /** The first {@code addRegisterClass} for a type. */
  public Optional<Span> registration(String type) {
    return Optional.ofNullable(log.registration(type));
  }

  /** The generic opcodes that some statement makes Custom for a type, sorted. */
  public List<Opcode> opcodesSetCustomFor(String type) {
    return log.customOperationsOn(type).stream()
        .map(Opcode::named)
        .filter(Opcode::isGeneric)
        .toList();
  }

  /** The settings that are final in some subtarget. Exactly one of them holds in each. */
  public List<ActionSetting> settings(Opcode opcode, String type) {
    return known
        .computeIfAbsent(type, key -> new ConcurrentHashMap<>())
        .computeIfAbsent(opcode, key -> resolve(opcode, type));
  }

  /** Where an operation is known to have one of some actions. */
  public Condition is(Opcode opcode, String type, Action... actions) {
    Condition where = Condition.FALSE;
    for (ActionSetting setting : settings(opcode, type)) {
      if (setting.action() != null && List.of(actions).contains(setting.action())) {
        where = where.or(setting.when());
      }
    }
    return where;
  }

  /** Where an operation may reach selection: it is Legal or Custom, or its action is unknown. */
  public Condition mayReachSelection(Opcode opcode, String type) {
    return is(opcode, type, Action.PROMOTE, Action.EXPAND, Action.LIB_CALL).not();
  }

  /** The settings of {@code setCondCodeAction} for a code such as {@code ISD::SETGT}. */
  public List<ActionSetting> conditionCodeSettings(String code, String type) {
    List<ActionSetting> writes = new ArrayList<>(log.writesTo("cc " + code, type));
    writes.removeIf(write -> write.source() == ActionSetting.Source.BLANKET);
    return lastWords(writes, read ? Action.LEGAL : null);
  }

  /** Whether some statement makes a condition code Custom for a type. */
  public boolean hasCustomConditionCode(String type) {
    return log.customOperationsOn(type).stream().anyMatch(key -> key.startsWith("cc "));
  }

  /**
   * The settings of {@code setLoadExtAction} for a kind such as {@code ISD::SEXTLOAD}, or of {@code
   * setTruncStoreAction} for {@code ISD::STORE}.
   */
  public List<ActionSetting> resizeSettings(String kind, String type, String memoryType) {
    return lastWords(
        classes.resizeLog().writesTo(memoryType + " " + kind, type), read ? Action.LEGAL : null);
  }

  /** The type that the C++ names for a promotion in one subtarget, if it names one. */
  public Optional<String> promotion(Opcode opcode, String type, Predicate<Condition> holds) {
    return log.promotions(opcode.name(), type).stream()
        .filter(promotion -> holds.test(promotion.when()))
        .findFirst()
        .map(ActionLog.Promotion::type);
  }

  private List<ActionSetting> resolve(Opcode opcode, String type) {
    Action given =
        Action.parse(overrides.getOrDefault(opcode, Map.of()).getOrDefault(type, "")).orElse(null);
    if (given != null) {
      return List.of(
          new ActionSetting(Condition.TRUE, given, ActionSetting.Source.SETTINGS_FILE, null));
    }
    ValueType named = types.named(type);
    Action byDefault = read && named != null ? DefaultActions.of(opcode, named, release) : null;
    return lastWords(log.writesTo(opcode.name(), type), byDefault);
  }

  private static List<ActionSetting> lastWords(
      List<ActionSetting> latestFirst, @Nullable Action byDefault) {
    List<ActionSetting> settings = new ArrayList<>();
    Condition open = Condition.TRUE;
    for (ActionSetting write : latestFirst) {
      Condition decides = open.and(write.when());
      if (!decides.isFalse()) {
        settings.add(new ActionSetting(decides, write.action(), write.source(), write.place()));
        open = open.and(write.when().not());
      }
    }
    if (!open.isFalse()) {
      settings.add(new ActionSetting(open, byDefault, ActionSetting.Source.LLVM_DEFAULT, null));
    }
    return List.copyOf(settings);
  }
}
