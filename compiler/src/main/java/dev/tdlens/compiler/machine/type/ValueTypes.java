package dev.tdlens.compiler.machine.type;

import dev.tdlens.compiler.machine.fault.Rejection;
import dev.tdlens.compiler.machine.type.ValueType.Domain;
import dev.tdlens.compiler.record.Def;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The {@code MVT} enumeration, as the {@code ValueType} defs spell it out. A type's shape is read
 * from its name, the one thing that all releases record.
 */
final class ValueTypes {
  private static final int MAX_NUMBER = 1 << 16;
  private static final Pattern SHAPE = Pattern.compile("(?:(nx)?v(\\d{1,6}))?((i|b?f|ppcf|c)\\d+)");
  private static final Map<String, String> ENUM_NAMES =
      Map.of("OtherVT", "Other", "untyped", "Untyped", "FlagVT", "Glue", "MetadataVT", "Metadata");

  private final Map<String, ValueType> byName = new HashMap<>();
  private final Map<Integer, ValueType> byNumber = new HashMap<>();
  private final List<Def> definitions = new ArrayList<>();

  /** Adds the type that a def introduces, unless it only stands for others. */
  void define(Def def) {
    if (def.isA("HwModeSelect") || def.isA("PtrValueType") || def.isAnonymous()) {
      return;
    }
    String name = nameOf(def);
    long number = def.isSet("Value") ? def.integer("Value") : definitions.size() + 1;
    if (number < 0 || number >= MAX_NUMBER) {
      throw new Rejection(def, "bad-value-type", number + " is no type's number.", def.span());
    }
    if (!byName.containsKey(name) && !byNumber.containsKey((int) number)) {
      ValueType type = shape(name, (int) number, (int) def.integer("Size"));
      byName.put(name, type);
      byNumber.put(type.number(), type);
      definitions.add(def);
    }
  }

  private static String nameOf(Def def) {
    String name = def.isSet("LLVMName") ? def.string("LLVMName") : def.name();
    return ENUM_NAMES.getOrDefault(name, name);
  }

  private ValueType shape(String name, int number, int bits) {
    Matcher shape = SHAPE.matcher(name);
    if (!shape.matches()) {
      boolean scalable = name.contains("_nxv") || name.endsWith("svcount");
      return new ValueType(name, number, bits, Domain.OTHER, null, 0, scalable);
    }
    Domain domain =
        switch (shape.group(4)) {
          case "i" -> Domain.INTEGER;
          case "c" -> Domain.CAPABILITY;
          default -> Domain.FLOATING_POINT;
        };
    int lanes = shape.group(2) == null ? 0 : Integer.parseInt(shape.group(2));
    ValueType element = lanes == 0 ? null : byName.get(shape.group(3));
    return new ValueType(name, number, bits, domain, element, lanes, shape.group(1) != null);
  }

  /** The defs that introduced a type. */
  List<Def> definitions() {
    return definitions;
  }

  List<ValueType> all() {
    return byName.values().stream().sorted(Comparator.comparingInt(ValueType::number)).toList();
  }

  @Nullable ValueType named(String name) {
    return byName.get(name);
  }

  ValueType numbered(int number) {
    return Objects.requireNonNull(byNumber.get(number));
  }

  /** The type that a {@code ValueType} def other than a choice by mode stands for. */
  ValueType of(Def def) {
    ValueType type =
        def.isSet("Value") ? byNumber.get((int) def.integer("Value")) : byName.get(nameOf(def));
    if (type == null || def.isA("HwModeSelect")) {
      String message = "'" + def.name() + "' does not stand for one machine value type.";
      throw new Rejection(def, "bad-value-type", message, def.span());
    }
    return type;
  }
}
