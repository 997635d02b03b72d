package dev.tdlens.compiler.record;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The classes and fields of a record, without the values. Records built alike share one. */
public final class Layout {
  /** A declared field; {@code mayStayOpen} is the {@code field} keyword. */
  public record Field(String name, Type type, boolean mayStayOpen) {}

  private final List<Field> fields;
  private final Map<String, Integer> slots;
  private final List<String> superclasses;
  private final Set<String> superclassSet;
  private final Type.RecordOf type;

  /** Superclasses come in printed order; the type names those that no other one implies. */
  public Layout(List<Field> fields, List<String> superclasses, Type.RecordOf type) {
    this.fields = List.copyOf(fields);
    this.superclasses = List.copyOf(superclasses);
    this.superclassSet = Set.copyOf(superclasses);
    this.type = type;
    this.slots = new HashMap<>(fields.size() * 2);
    for (int slot = 0; slot < fields.size(); slot++) {
      slots.put(fields.get(slot).name(), slot);
    }
  }

  public List<Field> fields() {
    return fields;
  }

  /** The index of a field, or -1. */
  public int slotOf(String name) {
    Integer slot = slots.get(name);
    return slot == null ? -1 : slot;
  }

  public List<String> superclasses() {
    return superclasses;
  }

  public boolean isA(String className) {
    return superclassSet.contains(className);
  }

  public Type.RecordOf type() {
    return type;
  }
}
