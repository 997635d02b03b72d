package dev.tdlens.compiler.record;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The classes and fields of a record, without the values. Records built alike share one. */
public final class Layout {
  /** A declared field; {@code mayStayOpen} is the {@code field} keyword. */
  public record Field(String name, Type type, boolean mayStayOpen) {}

  /** No classes and no fields. */
  public static final Layout EMPTY = new Layout(List.of(), Map.of(), List.of(), Type.ANY_RECORD);

  private final List<Field> fields;
  private final Map<String, Integer> slots;
  private final List<String> superclasses;
  private final Set<String> superclassSet;
  private final Type.RecordOf type;

  private Layout(
      List<Field> fields,
      Map<String, Integer> slots,
      List<String> superclasses,
      Type.RecordOf type) {
    this.fields = fields;
    this.slots = slots;
    this.superclasses = superclasses;
    this.superclassSet = new HashSet<>(superclasses);
    this.type = type;
  }

  /** This layout with more fields at its end. */
  public Layout withFields(List<Field> added) {
    if (added.isEmpty()) {
      return this;
    }
    List<Field> all = new ArrayList<>(fields);
    Map<String, Integer> index = new HashMap<>(slots);
    for (Field field : added) {
      index.put(field.name(), all.size());
      all.add(field);
    }
    return new Layout(List.copyOf(all), index, superclasses, type);
  }

  /** This layout with one more parent class, and with those of its fields that are new. */
  public Layout withParent(String className, Layout parent) {
    List<Field> added = new ArrayList<>();
    if (!fields.isEmpty()) {
      for (Field field : parent.fields) {
        if (slotOf(field.name()) < 0) {
          added.add(field);
        }
      }
    }
    Layout merged = fields.isEmpty() ? parent : withFields(added);
    List<String> ancestors = new ArrayList<>(superclasses);
    ancestors.addAll(parent.superclasses);
    ancestors.add(className);
    List<String> direct = new ArrayList<>(type.classes());
    direct.add(className);
    Collections.sort(direct);
    return new Layout(
        merged.fields,
        merged.slots,
        List.copyOf(ancestors),
        new Type.RecordOf(List.copyOf(direct)));
  }

  public List<Field> fields() {
    return fields;
  }

  /** The index of a field, or -1. */
  public int slotOf(String name) {
    Integer slot = slots.get(name);
    return slot == null ? -1 : slot;
  }

  /** All ancestors, each after its own. */
  public List<String> superclasses() {
    return superclasses;
  }

  public boolean isA(String className) {
    return superclassSet.contains(className);
  }

  /** The type that names the direct parents. */
  public Type.RecordOf type() {
    return type;
  }
}
